// Between Twinbit's right-handed axes and Unity's left-handed ones. Each is a mirror:
//
//            Twinbit                    Unity
//   world    x east, z south            x east, z north            z changes sign
//   ship     x forward, z starboard     z forward, x starboard     x and z swap
//   model    glTF's, facing +z          facing +z                  x changes sign
using System;
using UnityEngine;

namespace Twinbit
{
    static class Axes
    {
        const double Degree = Math.PI / 180;

        public static Vector3 World(Vector3 a) => new Vector3(a.x, a.y, -a.z);
        public static Vector3 Ship(Vector3 a) => new Vector3(a.z, a.y, a.x);
        public static Vector3 World(Native.Vector a) => World(Floats(a));
        public static Vector3 Ship(Native.Vector a) => Ship(Floats(a));

        /// A torque or an angular velocity. A mirror also reverses the sense of a turn.
        public static Vector3 Spin(Vector3 a) => new Vector3(-a.x, -a.y, a.z);
        public static Vector3 Spin(Native.Vector a) => Spin(Floats(a));

        public static Native.Vector Doubles(Vector3 a) => new Native.Vector { x = a.x, y = a.y, z = a.z };
        static Vector3 Floats(Native.Vector a) => new Vector3((float)a.x, (float)a.y, (float)a.z);

        /// Both go clockwise as seen from above: a heading from north, and a direction from east.
        public static double Direction(double heading) => heading - 90;

        public static ShipState State(Native.ShipState state) => new ShipState
        {
            Position = World(state.position),
            Rotation = Rotation(state.yaw + 90, -state.pitch, -state.roll),
            Velocity = World(state.velocity),
            AngularVelocity = Spin(state.angularVelocity),
        };

        public static Native.ShipState State(ShipState state)
        {
            double x = state.Rotation.x, y = state.Rotation.y, z = state.Rotation.z, w = state.Rotation.w;
            if (x == 0 && y == 0 && z == 0 && w == 0) throw new ArgumentException("The state's Rotation is all zeros.");
            // Parts of the turned axes. The quaternion's length cancels in each angle.
            double bowX = 2 * (x * z + y * w), bowY = 2 * (y * z - x * w), bowZ = w * w + z * z - x * x - y * y;
            double rightX = w * w + x * x - y * y - z * z, rightY = 2 * (x * y + z * w), rightZ = 2 * (x * z - y * w);
            double upY = w * w + y * y - x * x - z * z;
            double level = Math.Sqrt(bowX * bowX + bowZ * bowZ);
            bool isOnEnd = level < 1e-8 * Math.Abs(bowY);  // Roll and yaw then turn about one axis.
            return new Native.ShipState
            {
                size = Native.SizeOf<Native.ShipState>.Value,
                position = Doubles(World(state.Position)),
                roll = isOnEnd ? 0 : Math.Atan2(-rightY, upY) / Degree,
                pitch = Math.Atan2(bowY, level) / Degree,
                yaw = Direction((isOnEnd ? Math.Atan2(-rightZ, rightX) : Math.Atan2(bowX, bowZ)) / Degree),
                velocity = Doubles(World(state.Velocity)),
                angularVelocity = Doubles(Spin(state.AngularVelocity)),
            };
        }

        /// About y, then the turned x, then the turned z.
        static Quaternion Rotation(double y, double x, double z)
        {
            double sx = Math.Sin(x * Degree / 2), sy = Math.Sin(y * Degree / 2), sz = Math.Sin(z * Degree / 2);
            double cx = Math.Cos(x * Degree / 2), cy = Math.Cos(y * Degree / 2), cz = Math.Cos(z * Degree / 2);
            return new Quaternion((float)(cy * sx * cz + sy * cx * sz), (float)(sy * cx * cz - cy * sx * sz),
                                  (float)(cy * cx * sz - sy * sx * cz), (float)(cy * cx * cz + sy * sx * sz));
        }

        /// From a ship's axes to the world's.
        public static Matrix4x4 ShipMatrix(double[] m) => new Matrix4x4
        {
            m00 = (float)m[2], m01 = (float)m[1], m02 = (float)m[0], m03 = (float)m[3],
            m10 = (float)m[6], m11 = (float)m[5], m12 = (float)m[4], m13 = (float)m[7],
            m20 = -(float)m[10], m21 = -(float)m[9], m22 = -(float)m[8], m23 = -(float)m[11],
            m33 = 1,
        };

        /// From a model's axes to a model's axes.
        public static Matrix4x4 ModelMatrix(ref Native.Matrix m) => new Matrix4x4
        {
            m00 = m.m00, m01 = -m.m01, m02 = -m.m02, m03 = -m.m03,
            m10 = -m.m10, m11 = m.m11, m12 = m.m12, m13 = m.m13,
            m20 = -m.m20, m21 = m.m21, m22 = m.m22, m23 = m.m23,
            m33 = 1,
        };
    }
}
