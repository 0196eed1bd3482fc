// The few parts of UnityEngine that the example uses, so that it runs under plain Mono.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 zero => new Vector3();
        public float magnitude => (float)Math.Sqrt(x * x + y * y + z * z);

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator *(Vector3 a, float b) => new Vector3(a.x * b, a.y * b, a.z * b);
        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
        public static Vector3 Cross(Vector3 a, Vector3 b) => new Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
        public override string ToString() => $"({x}, {y}, {z})";
    }

    public struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public static Quaternion identity => new Quaternion(0, 0, 0, 1);
        public static Quaternion Inverse(Quaternion q) => new Quaternion(-q.x, -q.y, -q.z, q.w);
        Vector3 Axis => new Vector3(x, y, z);

        public static Quaternion AngleAxis(float degrees, Vector3 axis)
        {
            if (axis.magnitude == 0) return identity;
            Vector3 part = axis * ((float)Math.Sin(degrees * Math.PI / 360) / axis.magnitude);
            return new Quaternion(part.x, part.y, part.z, (float)Math.Cos(degrees * Math.PI / 360));
        }

        public static Quaternion operator *(Quaternion a, Quaternion b)
        {
            Vector3 part = b.Axis * a.w + a.Axis * b.w + Vector3.Cross(a.Axis, b.Axis);
            return new Quaternion(part.x, part.y, part.z, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z);
        }

        public static Vector3 operator *(Quaternion q, Vector3 v) => v + Vector3.Cross(q.Axis, Vector3.Cross(q.Axis, v) + v * q.w) * 2;
    }

    public struct Matrix4x4
    {
        public float m00, m10, m20, m30, m01, m11, m21, m31, m02, m12, m22, m32, m03, m13, m23, m33;

        public Vector3 MultiplyPoint3x4(Vector3 p) => new Vector3(
            m00 * p.x + m01 * p.y + m02 * p.z + m03, m10 * p.x + m11 * p.y + m12 * p.z + m13, m20 * p.x + m21 * p.y + m22 * p.z + m23);
    }

    public struct Color32 { public byte r, g, b, a; }

    public class Transform
    {
        public Vector3 position;
        public Quaternion rotation = Quaternion.identity;

        /// Only the heading.
        public Vector3 eulerAngles
        {
            get
            {
                Vector3 forward = rotation * new Vector3(0, 0, 1);
                return new Vector3(0, (float)(Math.Atan2(forward.x, forward.z) * 180 / Math.PI), 0);
            }
        }

        public void SetPositionAndRotation(Vector3 place, Quaternion turn) { position = place; rotation = turn; }
    }

    public enum ForceMode { Force, VelocityChange }

    public class Rigidbody
    {
        public float mass = 1;
        public Vector3 position, centerOfMass, inertiaTensor, angularVelocity;
        public Quaternion rotation, inertiaTensorRotation;
        Vector3 velocity, force, torque;

        public Vector3 worldCenterOfMass => position + rotation * centerOfMass;
        public Vector3 GetPointVelocity(Vector3 point) => velocity + Vector3.Cross(angularVelocity, point - worldCenterOfMass);
        public void AddTorque(Vector3 more) => torque += more;

        public void AddForce(Vector3 more, ForceMode mode = ForceMode.Force)
        {
            if (mode == ForceMode.Force) force += more; else velocity += more;
        }

        /// Not Unity's: its physics step, by the semi-implicit Euler method.
        public void Simulate(Transform transform)
        {
            float step = Time.fixedDeltaTime;
            Vector3 own = Quaternion.Inverse(rotation) * torque;
            velocity += (force * (1 / mass) + new Vector3(0, -9.81f, 0)) * step;
            angularVelocity += rotation * new Vector3(own.x / inertiaTensor.x, own.y / inertiaTensor.y, own.z / inertiaTensor.z) * step;
            Vector3 center = worldCenterOfMass + velocity * step;
            rotation = Quaternion.AngleAxis(angularVelocity.magnitude * step * 57.29578f, angularVelocity) * rotation;
            position = center - rotation * centerOfMass;
            force = torque = Vector3.zero;
            transform.SetPositionAndRotation(position, rotation);
        }
    }

    public class MonoBehaviour
    {
        public readonly Transform transform = new Transform();
        public readonly List<object> components = new List<object>();

        public T GetComponent<T>() => components.OfType<T>().FirstOrDefault();
    }

    public class ComputeBuffer
    {
        public ComputeBuffer(int count, int stride) { this.count = count; }
        public int count { get; }
        /// Not Unity's.
        public Array Contents { get; private set; }

        public void SetData(Array data, int from, int to, int length)
        {
            Contents = Contents ?? Array.CreateInstance(data.GetType().GetElementType(), count);
            Array.Copy(data, from, Contents, to, length);
        }

        public void Release() => Contents = null;
    }

    public static class Shader
    {
        /// Not Unity's.
        public static readonly Dictionary<int, ComputeBuffer> Buffers = new Dictionary<int, ComputeBuffer>();

        public static int PropertyToID(string name) => name.GetHashCode();
        public static void SetGlobalBuffer(int name, ComputeBuffer buffer) => Buffers[name] = buffer;
    }

    public static class Time { public static float fixedDeltaTime = 0.02f; }
    public class RangeAttribute : Attribute { public RangeAttribute(float least, float most) { } }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
}
