// Poses of a glTF model. Its x changes sign, as UnityGLTF's importer has it, so it still faces +z.
using System;
using Twinbit.Native;
using UnityEngine;

namespace Twinbit
{
    public enum PoseOutput { Palette, Joints }
    public enum RootMotion { AsAuthored, Travel, InPlace }

    /// Any thread may use one.
    public sealed class Model : IDisposable
    {
        public const int RestPose = -1;

        readonly ModelHandle handle;

        Model(ModelHandle handle)
        {
            this.handle = handle;
            C.Check(C.twinbit_model_get_joint_count(handle, out int joints));
            C.Check(C.twinbit_model_get_clip_count(handle, out int clips));
            JointCount = joints;
            ClipCount = clips;
        }

        public static Model Load(string path)
        {
            C.Check(C.twinbit_model_load(C.Utf8(path), out ModelHandle handle));
            return new Model(handle);
        }

        /// A generated person, with the clips "walk", "run", "idle" and "wave".
        public static Model CreateFigure()
        {
            C.Check(C.twinbit_model_create_figure(out ModelHandle handle));
            return new Model(handle);
        }

        public void Dispose() => handle.Dispose();

        public int JointCount { get; }
        public int ClipCount { get; }

        public string GetJointName(int joint)
        {
            C.Check(C.twinbit_model_get_joint_name(handle, joint, out IntPtr name));
            return TextOf(name);
        }

        public string GetClipName(int clip)
        {
            C.Check(C.twinbit_model_get_clip(handle, clip, out IntPtr name, out double duration));
            return TextOf(name);
        }

        public double GetDuration(int clip)
        {
            C.Check(C.twinbit_model_get_clip(handle, clip, out IntPtr name, out double duration));
            return duration;
        }

        public int FindClip(string name)
        {
            C.Check(C.twinbit_model_find_clip(handle, C.Utf8(name), out int clip));
            return clip;
        }

        /// JointCount matrices for each of the times.
        public void Pose(int clip, double[] times, Matrix4x4[] matrices, PoseOutput output = PoseOutput.Palette,
                         bool loop = true, RootMotion rootMotion = RootMotion.AsAuthored, Device device = null)
        {
            C.RequireRoom(matrices, (long)times.Length * JointCount, nameof(matrices));
            int count = times.Length * JointCount;
            Matrix[] rows = Scratch<Matrix>.Of(count);
            var options = new PoseOptions
            {
                size = SizeOf<PoseOptions>.Value, clip = clip, output = (int)output, rootMotion = (int)rootMotion, clamp = loop ? 0 : 1,
            };
            C.Check(C.twinbit_model_pose(handle, Device.HandleOf(device), ref options, times, (IntPtr)times.Length, rows, (IntPtr)count));
            for (int i = 0; i < count; ++i) matrices[i] = Axes.ModelMatrix(ref rows[i]);
        }

        string TextOf(IntPtr native)
        {
            string text = C.Text(native);
            GC.KeepAlive(this);  // The text is the handle's.
            return text;
        }
    }
}
