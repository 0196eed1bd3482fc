// Ships. Their own axes are a transform's: z forward, y up and x to starboard.
using System;
using System.Linq;
using Twinbit.Native;
using UnityEngine;

namespace Twinbit
{
    public enum Hull { Box, Wigley, Mesh }
    public enum Buoyancy { Hull, Points }

    public class ShipSpec
    {
        public string Name;
        public Hull Hull;
        public Buoyancy Buoyancy;
        /// Beam, height and length. A mesh takes only a length to be scaled to, or 0 for metres.
        public Vector3 Size;
        /// For Hull.Mesh, as a Mesh gives them.
        public Vector3[] Vertices = { };
        public int[] Triangles = { };
        public double Mass, Draft;  // Give one, or neither.
        public Vector3? CenterOfMass;  // From the middle of the hull's box.
        /// Null, or for surge, sway, heave, roll, pitch and yaw.
        public double[] AddedMass, Damping;
        public Vector3 Position;
        public double Heading, Speed, Forecast;

        internal Native.ShipSpec ToNative(Pins pins)
        {
            if (AddedMass != null) C.RequireRoom(AddedMass, 6, nameof(AddedMass));
            if (Damping != null) C.RequireRoom(Damping, 6, nameof(Damping));
            if (Triangles.Length % 3 != 0) throw new ArgumentException("Each triangle takes three indices.", nameof(Triangles));
            return new Native.ShipSpec
            {
                size = SizeOf<Native.ShipSpec>.Value, name = pins.Add(C.Utf8(Name)), hull = Hull, buoyancy = Buoyancy,
                length = Size.z, height = Size.y, beam = Size.x,
                vertices = pins.Add(Vertices.Select(vertex => Axes.Ship(vertex)).ToArray()), vertexCount = (IntPtr)Vertices.Length,
                // The mirror would turn each triangle inside out.
                triangles = pins.Add(Enumerable.Reverse(Triangles).ToArray()), triangleCount = (IntPtr)(Triangles.Length / 3),
                mass = Mass, draft = Draft,
                centerOfMass = pins.Add(CenterOfMass.HasValue ? new[] { Axes.Doubles(Axes.Ship(CenterOfMass.Value)) } : null),
                addedMass = pins.Add(AddedMass), damping = pins.Add(Damping),
                x = Position.x, z = -Position.z, direction = Axes.Direction(Heading), speed = Speed, forecast = Forecast,
            };
        }
    }

    public struct ShipSummary
    {
        public string Name, Warnings;
        public Vector3 Size;
        public float Draft, Mass;
        public Vector3 CenterOfMass;  // From the middle of the hull's box.
        public Vector3 InertiaTensor;
    }

    /// As a Rigidbody has them. The position is its worldCenterOfMass.
    public struct ShipState
    {
        public Vector3 Position, Velocity, AngularVelocity;
        public Quaternion Rotation;
    }

    /// For AddForce and AddTorque.
    public struct Load { public Vector3 Force, Torque; }
    public struct ShipForces { public Load Total, Buoyancy, Damping, Drive; }

    public struct Ship
    {
        readonly Ocean ocean;

        internal Ship(Ocean ocean, int number) { this.ocean = ocean; Number = number; }
        public int Number { get; }

        public ShipSummary GetSummary()
        {
            var native = new Native.ShipSummary { size = SizeOf<Native.ShipSummary>.Value };
            C.Check(C.twinbit_ship_get_summary(ocean.Handle, Number, ref native));
            Vector3 radii = Axes.Ship(native.gyration);
            var summary = new ShipSummary
            {
                Name = C.Text(native.name), Warnings = C.Text(native.warnings),
                Size = new Vector3((float)native.beam, (float)native.height, (float)native.length),
                Draft = (float)native.draft, Mass = (float)native.mass, CenterOfMass = Axes.Ship(native.centerOfMass),
                InertiaTensor = Vector3.Scale(radii, radii) * (float)native.mass,
            };
            GC.KeepAlive(ocean);  // The text is its handle's.
            return summary;
        }

        public ShipState GetState()
        {
            var native = new Native.ShipState { size = SizeOf<Native.ShipState>.Value };
            C.Check(C.twinbit_ship_get_state(ocean.Handle, Number, ref native));
            return Axes.State(native);
        }

        public void SetState(ShipState state)
        {
            Native.ShipState native = Axes.State(state);
            C.Check(C.twinbit_ship_set_state(ocean.Handle, Number, ref native));
        }

        /// From the mesh's coordinates, or from the middle of a built-in hull, to the world's.
        public Matrix4x4 GetLocalToWorld()
        {
            double[] rows = Scratch<double>.Of(12);
            C.Check(C.twinbit_ship_get_matrix(ocean.Handle, Number, rows));
            return Axes.ShipMatrix(rows);
        }

        /// All but gravity, on a ship that is in `state`. Nothing moves.
        public ShipForces GetForces(ShipState state, double time)
        {
            Native.ShipState given = Axes.State(state);
            var native = new Native.ShipForces { size = SizeOf<Native.ShipForces>.Value };
            C.Check(C.twinbit_ship_get_forces(ocean.Handle, Number, ref given, time, ref native));
            return new ShipForces
            {
                Total = LoadOf(native.total), Buoyancy = LoadOf(native.buoyancy),
                Damping = LoadOf(native.damping), Drive = LoadOf(native.drive),
            };
        }

        public void SetSpeed(double speed) => C.Check(C.twinbit_ship_set_speed(ocean.Handle, Number, speed));
        public void SetThrust(double newtons) => C.Check(C.twinbit_ship_set_thrust(ocean.Handle, Number, newtons));
        public void SetHeading(double heading) => C.Check(C.twinbit_ship_set_direction(ocean.Handle, Number, Axes.Direction(heading)));
        /// Up to 45 degrees. Positive turns to the right.
        public void SetRudder(double degrees) => C.Check(C.twinbit_ship_set_rudder(ocean.Handle, Number, degrees));

        public void SetRoute(Vector3[] points)
        {
            double[] pairs = Scratch<double>.Of(2 * points.Length);
            for (int i = 0; i < points.Length; ++i)
            {
                pairs[2 * i] = points[i].x;
                pairs[2 * i + 1] = -points[i].z;
            }
            C.Check(C.twinbit_ship_set_route(ocean.Handle, Number, pairs, (IntPtr)points.Length));
        }

        static Load LoadOf(Native.Load load) => new Load { Force = Axes.World(load.force), Torque = Axes.Spin(load.torque) };
    }
}
