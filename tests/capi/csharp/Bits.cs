// The calls of write_expected_bits.cc, in Unity's axes. Only signs and order may differ.
using System;
using System.IO;
using System.Linq;
using Twinbit;
using UnityEngine;
using static Tests;

static class Bits
{
    static BinaryReader expected;

    public static void AreThoseOfTheLibrary()
    {
        using (expected = new BinaryReader(File.OpenRead("expected.bin")))
        {
            CompareOcean();
            ComparePoses();
            CompareImages();
            Expect(expected.BaseStream.Position == expected.BaseStream.Length, "bytes left over");
        }
    }

    static void Next(params int[] words)
    {
        foreach (int word in words) Expect(expected.ReadInt32() == word, $"another word before byte {expected.BaseStream.Position}");
    }

    static void Next(params float[] numbers) => Next(numbers.Select(one => BitConverter.ToInt32(BitConverter.GetBytes(one), 0)).ToArray());
    static void Next(params Vector3[] vectors) => Next(vectors.SelectMany(a => new[] { a.x, a.y, -a.z }).ToArray());

    static Ocean Stirred()
    {
        var ocean = new Ocean(new OceanSpec
        {
            Depth = 40, Current = new Vector3(0.25f, 0, 0.5f),
            Waves = new[] { new Wave { Amplitude = 0.25, Wavelength = 30, Heading = 30, Phase = 10 } },
            Spectra = new[] { new Spectrum { SignificantHeight = 1, PeakPeriod = 6, Heading = 110, Components = 16 } },
        }, 0.05);
        ocean.AddShip(new ShipSpec
        {
            Hull = Hull.Wigley, Size = new Vector3(4, 2, 12), Draft = 1, CenterOfMass = new Vector3(0.0625f, -0.5f, 0.125f),
            Damping = new[] { 0.02, 0.3, 0.2, 0.2, 0.3, 0.1 }, Position = new Vector3(2, 0, 3), Heading = 40, Speed = 4, Forecast = 0.2,
        }).SetRoute(new[] { new Vector3(30, 0, 10) });
        ocean.Touch(new Vector3(1, 0, 2), 0.2, 3);
        ocean.FadeTo(new SeaSpec { Waves = new[] { new Wave { Period = 8 } } }, 9);
        ocean.AdvanceTo(3);
        return ocean;
    }

    static void CompareOcean()
    {
        using (Ocean ocean = Stirred())
        using (var device = new Device("reference"))
        {
            ShipState state = ocean.GetShip(0).GetState();
            Next(state.Position, state.Velocity, state.AngularVelocity * -1);
            Matrix4x4 m = ocean.GetShip(0).GetLocalToWorld();
            Next(m.m02, m.m01, m.m00, m.m03, m.m12, m.m11, m.m10, m.m13, -m.m22, -m.m21, -m.m20, -m.m23);

            Vector3[] places = { new Vector3(3, 0.5f, 4), new Vector3(-1, 0, -2) };
            var waters = new Water[2];
            ocean.Probe(places, 3, waters);
            foreach (Water water in waters) { Next(water.Height); Next(water.Normal, water.Velocity); }

            var grid = new GridVertex[20];
            ocean.Grid(new Vector3(-5, 0, -4), new Vector3(15, 0, 9), 3, 5, 4, grid, device);
            foreach (GridVertex vertex in grid) Next(vertex.Position, vertex.Normal);

            var moved = new SeaVertex[2];
            ocean.Displace(new Vector3(1, 0, 2), 3, places, moved);
            foreach (SeaVertex vertex in moved) { Next(vertex.Position, vertex.Normal); Next(vertex.Foam); }

            ShaderRow[] rows = null;
            int count = ocean.GetShaderRows(new Vector3(1, 0, 2), 3, ref rows);
            foreach (ShaderRow row in rows.Take(count)) Next(row.X, row.Y, row.Z, row.W);
        }
    }

    static void ComparePoses()
    {
        using (Model figure = Model.CreateFigure())
        {
            var palettes = new Matrix4x4[2 * figure.JointCount];
            figure.Pose(figure.FindClip("run"), new[] { 0.3, 5.1 }, palettes, rootMotion: RootMotion.Travel);
            foreach (Matrix4x4 m in palettes) Next(m.m00, -m.m01, -m.m02, -m.m03, -m.m10, m.m11, m.m12, m.m13, -m.m20, m.m21, m.m22, m.m23);
        }
    }

    static void CompareImages()
    {
        var image = new Image(Enumerable.Range(0, 9 * 36).Select(at => (byte)(at * at % 251)).ToArray(), 11, 9, 3, 36);
        Next(11, 9, 1, result => image.Gray(result));
        Next(11, 9, 3, result => image.BoxBlur(result, 2, Border.Zero));
        Next(11, 9, 3, result => image.GaussianBlur(result, 1.5));
        Next(5, 4, 3, result => image.Resize(result, Filter.Lanczos));
    }

    static void Next(int width, int height, int channels, Action<Image> fill)
    {
        var bytes = new byte[width * height * channels];
        fill(new Image(bytes, width, height, channels));
        Expect(bytes.SequenceEqual(expected.ReadBytes(bytes.Length)), $"another image before byte {expected.BaseStream.Position}");
    }
}
