// Twinbit for Unity: errors, devices and the ocean. twinbit_c.h tells more of each call.
//
//     using (Ocean ocean = Ocean.Load("wake.toml"))
//     {
//         ocean.AdvanceTo(2.5);
//         float height = ocean.Probe(transform.position, 2.5).Height;
//     }
//
// All is in Unity's axes. A heading is where something goes, in degrees clockwise from +z, as a
// transform's eulerAngles.y. Calls that a frame needs make no garbage, after the first of a size.
using System;
using System.Linq;
using Twinbit.Native;
using UnityEngine;

namespace Twinbit
{
    public enum Status
    {
        Ok, InvalidArgument, BadFile, UnsupportedFile, FileSystem, OutOfMemory, DeviceUnavailable, DeviceFault, InternalError,
    }

    public sealed class TwinbitException : Exception
    {
        internal TwinbitException(Status status, string message) : base(message) { Status = status; }
        public Status Status { get; }
    }

    /// Where a call computes. Wherever one is taken, null is the CPU.
    public sealed class Device : IDisposable
    {
        static readonly DeviceHandle None = new DeviceHandle();
        readonly DeviceHandle handle;

        /// "cpu", "cuda[:N]", "vulkan[:N]", "auto", or as in "cpu+cuda". 0 threads is one for each core.
        public Device(string name, int threads = 0) => C.Check(C.twinbit_device_open(C.Utf8(name), threads, out handle));
        public void Dispose() => handle.Dispose();

        internal static DeviceHandle HandleOf(Device device)
        {
            if (device == null) return None;
            // Mono would throw this too, but would then never release the call's other handle.
            if (device.handle.IsClosed) throw new ObjectDisposedException(nameof(Device));
            return device.handle;
        }
    }

    /// Give the wavelength or the period.
    [Serializable]
    public class Wave
    {
        public double Amplitude = 1, Wavelength, Period, Heading, Steepness = 1, Phase;
    }

    /// Give the height and the period, or a sea state from 1 to 8, or a wind speed.
    [Serializable]
    public class Spectrum
    {
        public double SignificantHeight, PeakPeriod, Gamma = 3.3, WindSpeed, Heading, Spread = 30, Steepness = 1;
        public int SeaState, Components = 256;
        public ulong Seed = 1;
    }

    [Serializable]
    public class SeaSpec
    {
        public Wave[] Waves = { };
        public Spectrum[] Spectra = { };

        internal Native.SeaSpec ToNative(Pins pins) => new Native.SeaSpec
        {
            size = SizeOf<Native.SeaSpec>.Value,
            waveCount = (IntPtr)Waves.Length,
            waves = pins.Add(Waves.Select(wave => new Native.Wave
            {
                size = SizeOf<Native.Wave>.Value, amplitude = wave.Amplitude, wavelength = wave.Wavelength,
                period = wave.Period, direction = Axes.Direction(wave.Heading), steepness = wave.Steepness, phase = wave.Phase,
            }).ToArray()),
            spectrumCount = (IntPtr)Spectra.Length,
            spectra = pins.Add(Spectra.Select(one => new Native.Spectrum
            {
                size = SizeOf<Native.Spectrum>.Value, significantHeight = one.SignificantHeight, peakPeriod = one.PeakPeriod,
                gamma = one.Gamma, windSpeed = one.WindSpeed, direction = Axes.Direction(one.Heading), spread = one.Spread,
                steepness = one.Steepness, seed = one.Seed, seaState = one.SeaState, components = one.Components,
            }).ToArray()),
        };
    }

    [Serializable]
    public class OceanSpec : SeaSpec
    {
        public double Gravity = 9.80665, Density = 1025;
        public double Depth;  // 0 is deep.
        public Vector3 Current;
        public bool Wakes = true;
    }

    public struct Water { public float Height; public Vector3 Normal, Velocity; }
    public struct GridVertex { public Vector3 Position, Normal; }
    public struct SeaVertex { public Vector3 Position, Normal; public float Foam; }
    /// An element of the shader's buffer.
    public struct ShaderRow { public int X, Y, Z, W; }

    /// Waves, ships and their wakes. Use one from a single thread at a time. The y of a place on
    /// the water, and of an origin, is ignored.
    public sealed class Ocean : IDisposable
    {
        internal readonly OceanHandle Handle;

        /// `step` is in seconds. 0 threads is one for each core.
        public Ocean(OceanSpec spec, double step = 1.0 / 60, int threads = 0)
        {
            using (var pins = new Pins())
            {
                var native = new Native.OceanSpec
                {
                    size = SizeOf<Native.OceanSpec>.Value, sea = pins.Add(new[] { spec.ToNative(pins) }),
                    gravity = spec.Gravity, density = spec.Density, depth = spec.Depth, currentX = spec.Current.x,
                    currentZ = -spec.Current.z, step = step, noWakes = spec.Wakes ? 0 : 1, threads = threads,
                };
                C.Check(C.twinbit_ocean_create(ref native, out Handle));
            }
        }

        Ocean(OceanHandle handle) { Handle = handle; }

        /// A TOML scene, whose numbers are in Twinbit's axes.
        public static Ocean Load(string path, double step = 1.0 / 60, int threads = 0)
        {
            C.Check(C.twinbit_ocean_load(C.Utf8(path), step, threads, out OceanHandle handle));
            return new Ocean(handle);
        }

        public void Dispose() => Handle.Dispose();

        public string Warnings
        {
            get
            {
                C.Check(C.twinbit_ocean_get_warnings(Handle, out IntPtr text));
                string warnings = C.Text(text);
                GC.KeepAlive(this);  // The text is the handle's.
                return warnings;
            }
        }

        public double Time { get { C.Check(C.twinbit_ocean_get_time(Handle, out double time)); return time; } }
        public void Step() => C.Check(C.twinbit_ocean_step(Handle));
        public void AdvanceTo(double time) => C.Check(C.twinbit_ocean_advance_to(Handle, time));

        public void Touch(Vector3 place, double amplitude = 0.1, double wavelength = 2) =>
            C.Check(C.twinbit_ocean_touch(Handle, place.x, -place.z, amplitude, wavelength));

        public void FadeTo(SeaSpec sea, double seconds)
        {
            using (var pins = new Pins())
            {
                Native.SeaSpec native = sea.ToNative(pins);
                C.Check(C.twinbit_ocean_fade_to(Handle, ref native, seconds));
            }
        }

        public int ShipCount { get { C.Check(C.twinbit_ship_count(Handle, out int count)); return count; } }
        public Ship GetShip(int number) => new Ship(this, number);

        public Ship FindShip(string name)
        {
            C.Check(C.twinbit_ship_find(Handle, C.Utf8(name), out int number));
            return GetShip(number);
        }

        public Ship AddShip(ShipSpec spec)
        {
            using (var pins = new Pins())
            {
                Native.ShipSpec native = spec.ToNative(pins);
                C.Check(C.twinbit_ship_add(Handle, ref native, out int number));
                return GetShip(number);
            }
        }

        public Water Probe(Vector3 place, double time)
        {
            Vector3[] places = Scratch<Vector3>.Of(1);
            Water[] results = Scratch<Water>.Of(1);
            places[0] = place;
            Probe(places, 1, time, results, null);
            return results[0];
        }

        public void Probe(Vector3[] places, double time, Water[] results, Device device = null) =>
            Probe(places, places.Length, time, results, device);

        void Probe(Vector3[] places, int count, double time, Water[] results, Device device)
        {
            C.RequireRoom(results, count, nameof(results));
            Native.Probe[] probes = Scratch<Native.Probe>.Of(count);
            for (int i = 0; i < count; ++i) probes[i] = new Native.Probe { x = places[i].x, z = -places[i].z, time = time };
            C.Check(C.twinbit_ocean_probe(Handle, Device.HandleOf(device), probes, (IntPtr)count, results));
            for (int i = 0; i < count; ++i)
            {
                results[i].Normal = Axes.World(results[i].Normal);
                results[i].Velocity = Axes.World(results[i].Velocity);
            }
        }

        /// `height` rows of `width` vertices, from one corner to the other, with positions from the first.
        public void Grid(Vector3 first, Vector3 last, double time, int width, int height, GridVertex[] vertices, Device device = null)
        {
            C.RequireRoom(vertices, (long)width * height, nameof(vertices));
            var area = new Area { x0 = first.x, z0 = -first.z, x1 = last.x, z1 = -last.z };
            C.Check(C.twinbit_ocean_grid(Handle, Device.HandleOf(device), ref area, time, width, height, vertices));
            for (int i = 0; i < width * height; ++i)
            {
                vertices[i].Position = Axes.World(vertices[i].Position);
                vertices[i].Normal = Axes.World(vertices[i].Normal);
            }
        }

        /// Moves the vertices of any mesh. They, and the results, are from `origin`.
        public void Displace(Vector3 origin, double time, Vector3[] rest, SeaVertex[] results, Device device = null)
        {
            C.RequireRoom(results, rest.Length, nameof(results));
            Vector3[] mirrored = Scratch<Vector3>.Of(rest.Length);
            for (int i = 0; i < rest.Length; ++i) mirrored[i] = Axes.World(rest[i]);
            C.Check(C.twinbit_ocean_displace(Handle, Device.HandleOf(device), origin.x, -origin.z, time, mirrored, (IntPtr)rest.Length, results));
            for (int i = 0; i < rest.Length; ++i)
            {
                results[i].Position = Axes.World(results[i].Position);
                results[i].Normal = Axes.World(results[i].Normal);
            }
        }

        /// Fills the buffer from which twinbit_sea_vertex_unity does the same in a shader, and returns
        /// the count of its rows. If `rows` is null or too short, it gets a new array with room to spare.
        public int GetShaderRows(Vector3 origin, double time, ref ShaderRow[] rows)
        {
            C.Check(C.twinbit_ocean_get_shader_row_count(Handle, out IntPtr count));
            if (rows == null || rows.Length < (int)count) rows = new ShaderRow[2 * (int)count];
            C.Check(C.twinbit_ocean_get_shader_rows(Handle, origin.x, -origin.z, time, rows, (IntPtr)rows.Length));
            return (int)count;
        }
    }
}
