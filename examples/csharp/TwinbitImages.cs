// Gray, blur and resize.
//
//     new Image(texture.GetPixels32(), texture.width, texture.height, 4).Resize(new Image(small, 64, 64, 4));
using System;
using System.Runtime.InteropServices;
using Twinbit.Native;
using UnityEngine;

namespace Twinbit
{
    public enum GrayWeights { Bt601, Bt709 }
    public enum Alpha { Straight, None }
    public enum Border { Valid, Zero, Replicate }
    public enum Filter { Bicubic, Nearest, Box, Bilinear, Hamming, Lanczos, BSpline, Mitchell }

    /// A view of your array. A result has its image's type of sample, and an array of its own.
    public struct Image
    {
        readonly Array samples;
        readonly Native.Image layout;

        /// `samples` is a byte[], Color32[], ushort[], short[] or float[]. `rowBytes` is from one row
        /// to the next, or 0 if there is no gap.
        public Image(Array samples, int width, int height, int channels, int rowBytes = 0)
        {
            if (samples == null) throw new ArgumentNullException(nameof(samples));
            Type kind = samples.GetType();
            int type = kind == typeof(byte[]) || kind == typeof(Color32[]) ? 0
                : kind == typeof(ushort[]) ? 1 : kind == typeof(short[]) ? 2 : kind == typeof(float[]) ? 3 : -1;
            if (type < 0) throw new ArgumentException($"An image cannot be a {kind.Name}.", nameof(samples));
            if (rowBytes < 0) throw new ArgumentOutOfRangeException(nameof(rowBytes));

            int sampleBytes = type == 0 ? 1 : type == 3 ? 4 : 2;
            int elementBytes = kind == typeof(Color32[]) ? 4 : sampleBytes;
            long packed = checked((long)width * channels * sampleBytes);
            long bytes = checked((height - 1L) * Math.Max(rowBytes, packed) + packed);
            C.RequireRoom(samples, (bytes + elementBytes - 1) / elementBytes, nameof(samples));
            this.samples = samples;
            layout = new Native.Image
            {
                size = SizeOf<Native.Image>.Value, rowBytes = (IntPtr)rowBytes, width = width, height = height, channels = channels, type = type,
            };
        }

        /// RGB to one channel, and RGBA to two.
        public void Gray(Image result, GrayWeights weights = GrayWeights.Bt601, Device device = null)
        {
            using (Pin from = new Pin(this), to = new Pin(result))
            {
                Native.Image image = from.Image, made = to.Image;
                C.Check(C.twinbit_image_gray(Device.HandleOf(device), ref image, ref made, weights));
            }
        }

        public void BoxBlur(Image result, int radius, Border border = Border.Valid, Alpha alpha = Alpha.Straight, Device device = null) =>
            Blur(result, new BlurOptions { radiusX = radius, radiusY = radius, border = border, alpha = alpha }, device);

        public void GaussianBlur(Image result, double sigma, Border border = Border.Valid, Alpha alpha = Alpha.Straight, Device device = null) =>
            Blur(result, new BlurOptions { sigmaX = sigma, sigmaY = sigma, border = border, alpha = alpha }, device);

        /// To the result's size.
        public void Resize(Image result, Filter filter = Filter.Bicubic, Alpha alpha = Alpha.Straight, Device device = null)
        {
            var options = new ResizeOptions { size = SizeOf<ResizeOptions>.Value, filter = filter, alpha = alpha };
            using (Pin from = new Pin(this), to = new Pin(result))
            {
                Native.Image image = from.Image, made = to.Image;
                C.Check(C.twinbit_image_resize(Device.HandleOf(device), ref image, ref made, ref options));
            }
        }

        void Blur(Image result, BlurOptions options, Device device)
        {
            options.size = SizeOf<BlurOptions>.Value;
            using (Pin from = new Pin(this), to = new Pin(result))
            {
                Native.Image image = from.Image, made = to.Image;
                C.Check(C.twinbit_image_blur(Device.HandleOf(device), ref image, ref made, ref options));
            }
        }

        struct Pin : IDisposable
        {
            public Native.Image Image;
            GCHandle handle;

            public Pin(Image image)
            {
                handle = GCHandle.Alloc(image.samples, GCHandleType.Pinned);
                Image = image.layout;
                Image.pixels = handle.AddrOfPinnedObject();
            }

            public void Dispose() => handle.Free();
        }
    }
}
