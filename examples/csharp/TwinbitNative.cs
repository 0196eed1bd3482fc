// twinbit_c.h in C#, in Twinbit's own axes. Every struct is blittable, so a call copies nothing.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using UnityEngine;

namespace Twinbit.Native
{
#pragma warning disable 649  // The library fills these fields.
    struct Vector { public double x, y, z; }
    struct Probe { public double x, z, time; }
    struct Area { public double x0, z0, x1, z1; }
    struct Load { public Vector force, torque; }
    struct Matrix { public float m00, m01, m02, m03, m10, m11, m12, m13, m20, m21, m22, m23; }

    struct Wave
    {
        public IntPtr size;
        public double amplitude, wavelength, period, direction, steepness, phase;
    }

    struct Spectrum
    {
        public IntPtr size;
        public double significantHeight, peakPeriod, gamma, windSpeed, direction, spread, steepness;
        public ulong seed;
        public int seaState, components;
    }

    struct SeaSpec { public IntPtr size, waves, waveCount, spectra, spectrumCount; }

    struct OceanSpec
    {
        public IntPtr size, sea;
        public double gravity, density, depth, currentX, currentZ, step;
        public int noWakes, threads;
    }

    struct ShipSpec
    {
        public IntPtr size, name;
        public Hull hull;
        public Buoyancy buoyancy;
        public double length, height, beam;
        public IntPtr vertices, vertexCount, triangles, triangleCount;
        public double mass, draft;
        public IntPtr centerOfMass, addedMass, damping;
        public double x, z, direction, speed, forecast;
    }

    struct ShipSummary
    {
        public IntPtr size, name, warnings;
        public double length, height, beam, draft, mass;
        public Vector centerOfMass, gyration;
    }

    struct ShipState
    {
        public IntPtr size;
        public Vector position;
        public double roll, pitch, yaw;
        public Vector velocity, angularVelocity;
    }

    struct ShipForces { public IntPtr size; public Load total, buoyancy, damping, drive; }
    struct PoseOptions { public IntPtr size; public int clip, output, rootMotion, clamp; }
    struct Image { public IntPtr size, pixels, rowBytes; public int width, height, channels, type; }
    struct ResizeOptions { public IntPtr size; public Filter filter; public Alpha alpha; }

    struct BlurOptions
    {
        public IntPtr size;
        public double sigmaX, sigmaY;
        public int radiusX, radiusY;
        public Border border;
        public Alpha alpha;
    }
#pragma warning restore 649

    abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, true) { }
        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    sealed class DeviceHandle : Handle
    {
        protected override bool ReleaseHandle() { C.twinbit_device_destroy(handle); return true; }
    }

    sealed class OceanHandle : Handle
    {
        protected override bool ReleaseHandle() { C.twinbit_ocean_destroy(handle); return true; }
    }

    sealed class ModelHandle : Handle
    {
        protected override bool ReleaseHandle() { C.twinbit_model_destroy(handle); return true; }
    }

    static class SizeOf<T>
    {
        public static readonly IntPtr Value = (IntPtr)Marshal.SizeOf(typeof(T));
    }

    /// Room to change axes in. It only grows, so a steady frame makes no garbage.
    static class Scratch<T>
    {
        [ThreadStatic] static T[] items;

        public static T[] Of(int count)
        {
            if (items == null || items.Length < count) items = new T[count];
            return items;
        }
    }

    /// Holds arrays still while a spec points at them.
    sealed class Pins : IDisposable
    {
        readonly List<GCHandle> pinned = new List<GCHandle>();

        public IntPtr Add(Array array)
        {
            if (array == null) return IntPtr.Zero;
            pinned.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
            return pinned[pinned.Count - 1].AddrOfPinnedObject();
        }

        public void Dispose() { foreach (GCHandle pin in pinned) pin.Free(); }
    }

    static class C
    {
        const string Library = "twinbit_c";

        public static void Check(Status status)
        {
            if (status != Status.Ok) throw new TwinbitException(status, Text(twinbit_last_error()));
        }

        public static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + '\0');

        public static string Text(IntPtr text)
        {
            var bytes = new List<byte>();
            while (Marshal.ReadByte(text, bytes.Count) != 0) bytes.Add(Marshal.ReadByte(text, bytes.Count));
            return Encoding.UTF8.GetString(bytes.ToArray());
        }

        /// The library cannot see where a managed array ends.
        public static void RequireRoom(Array array, long count, string name)
        {
            if (array == null) throw new ArgumentNullException(name);
            if (array.Length < count) throw new ArgumentException($"It has {array.Length} elements, but needs {count}.", name);
        }

        [DllImport(Library)] public static extern IntPtr twinbit_last_error();
        [DllImport(Library)] public static extern Status twinbit_device_open(byte[] name, int threads, out DeviceHandle device);
        [DllImport(Library)] public static extern void twinbit_device_destroy(IntPtr device);

        [DllImport(Library)] public static extern Status twinbit_ocean_create(ref OceanSpec spec, out OceanHandle ocean);
        [DllImport(Library)] public static extern Status twinbit_ocean_load(byte[] path, double step, int threads, out OceanHandle ocean);
        [DllImport(Library)] public static extern void twinbit_ocean_destroy(IntPtr ocean);
        [DllImport(Library)] public static extern Status twinbit_ocean_get_warnings(OceanHandle ocean, out IntPtr warnings);
        [DllImport(Library)] public static extern Status twinbit_ocean_get_time(OceanHandle ocean, out double time);
        [DllImport(Library)] public static extern Status twinbit_ocean_step(OceanHandle ocean);
        [DllImport(Library)] public static extern Status twinbit_ocean_advance_to(OceanHandle ocean, double time);
        [DllImport(Library)] public static extern Status twinbit_ocean_touch(OceanHandle ocean, double x, double z, double amplitude, double wavelength);
        [DllImport(Library)] public static extern Status twinbit_ocean_fade_to(OceanHandle ocean, ref SeaSpec sea, double seconds);
        [DllImport(Library)] public static extern Status twinbit_ocean_probe(OceanHandle ocean, DeviceHandle device, Probe[] probes, IntPtr count, [Out] Water[] results);
        [DllImport(Library)] public static extern Status twinbit_ocean_grid(OceanHandle ocean, DeviceHandle device, ref Area area, double time, int width, int height, [Out] GridVertex[] vertices);
        [DllImport(Library)] public static extern Status twinbit_ocean_displace(OceanHandle ocean, DeviceHandle device, double x, double z, double time, Vector3[] rest, IntPtr count, [Out] SeaVertex[] results);
        [DllImport(Library)] public static extern Status twinbit_ocean_get_shader_row_count(OceanHandle ocean, out IntPtr count);
        [DllImport(Library)] public static extern Status twinbit_ocean_get_shader_rows(OceanHandle ocean, double x, double z, double time, [Out] ShaderRow[] rows, IntPtr capacity);

        [DllImport(Library)] public static extern Status twinbit_ship_add(OceanHandle ocean, ref ShipSpec spec, out int ship);
        [DllImport(Library)] public static extern Status twinbit_ship_count(OceanHandle ocean, out int count);
        [DllImport(Library)] public static extern Status twinbit_ship_find(OceanHandle ocean, byte[] name, out int ship);
        [DllImport(Library)] public static extern Status twinbit_ship_get_summary(OceanHandle ocean, int ship, ref ShipSummary summary);
        [DllImport(Library)] public static extern Status twinbit_ship_get_state(OceanHandle ocean, int ship, ref ShipState state);
        [DllImport(Library)] public static extern Status twinbit_ship_set_state(OceanHandle ocean, int ship, ref ShipState state);
        [DllImport(Library)] public static extern Status twinbit_ship_get_matrix(OceanHandle ocean, int ship, [Out] double[] matrix);
        [DllImport(Library)] public static extern Status twinbit_ship_set_speed(OceanHandle ocean, int ship, double speed);
        [DllImport(Library)] public static extern Status twinbit_ship_set_direction(OceanHandle ocean, int ship, double direction);
        [DllImport(Library)] public static extern Status twinbit_ship_set_route(OceanHandle ocean, int ship, double[] points, IntPtr count);
        [DllImport(Library)] public static extern Status twinbit_ship_set_thrust(OceanHandle ocean, int ship, double thrust);
        [DllImport(Library)] public static extern Status twinbit_ship_set_rudder(OceanHandle ocean, int ship, double rudder);
        [DllImport(Library)] public static extern Status twinbit_ship_get_forces(OceanHandle ocean, int ship, ref ShipState state, double time, ref ShipForces forces);

        [DllImport(Library)] public static extern Status twinbit_model_load(byte[] path, out ModelHandle model);
        [DllImport(Library)] public static extern Status twinbit_model_create_figure(out ModelHandle model);
        [DllImport(Library)] public static extern void twinbit_model_destroy(IntPtr model);
        [DllImport(Library)] public static extern Status twinbit_model_get_joint_count(ModelHandle model, out int count);
        [DllImport(Library)] public static extern Status twinbit_model_get_joint_name(ModelHandle model, int joint, out IntPtr name);
        [DllImport(Library)] public static extern Status twinbit_model_get_clip_count(ModelHandle model, out int count);
        [DllImport(Library)] public static extern Status twinbit_model_get_clip(ModelHandle model, int clip, out IntPtr name, out double duration);
        [DllImport(Library)] public static extern Status twinbit_model_find_clip(ModelHandle model, byte[] name, out int clip);
        [DllImport(Library)] public static extern Status twinbit_model_pose(ModelHandle model, DeviceHandle device, ref PoseOptions options, double[] times, IntPtr count, [Out] Matrix[] matrices, IntPtr capacity);

        [DllImport(Library)] public static extern Status twinbit_image_gray(DeviceHandle device, ref Image image, ref Image result, GrayWeights weights);
        [DllImport(Library)] public static extern Status twinbit_image_blur(DeviceHandle device, ref Image image, ref Image result, ref BlurOptions options);
        [DllImport(Library)] public static extern Status twinbit_image_resize(DeviceHandle device, ref Image image, ref Image result, ref ResizeOptions options);
    }
}
