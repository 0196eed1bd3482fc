// Sea.cs and FloatingShip.cs, called in the order of Unity's loop.
using System;
using System.Linq;
using System.Reflection;
using Twinbit;
using UnityEngine;
using static Tests;

static class Scripts
{
    sealed class Game : IDisposable
    {
        public readonly Sea Sea = new Sea();
        public readonly FloatingShip Ship = new FloatingShip();
        readonly Action frame;

        public Game(bool hasBody)
        {
            var body = new Rigidbody();
            if (hasBody) Ship.components.Add(body);
            Ship.sea = Sea;
            Ship.transform.SetPositionAndRotation(new Vector3(5, 30, 7), Quaternion.AngleAxis(90, Up));
            Message(Sea, "Awake")();
            Message(Ship, "Start")();
            frame = Message(Ship, "FixedUpdate") + Message(Sea, "FixedUpdate");
            if (hasBody) frame += () => body.Simulate(Ship.transform);
            frame += Message(Ship, "Update") + Message(Sea, "LateUpdate");
        }

        public void Play(int frames)
        {
            for (int i = 0; i < frames; ++i) frame();
        }

        public void Dispose() => Message(Sea, "OnDestroy")();

        static Action Message(MonoBehaviour script, string name) => (Action)Delegate.CreateDelegate(
            typeof(Action), script, script.GetType().GetMethod(name, BindingFlags.Instance | BindingFlags.NonPublic));
    }

    public static void TwinbitFloatsAShip() => Sail(false);
    public static void ARigidbodyFloatsOnTheForces() => Sail(true);

    static void Sail(bool hasBody)
    {
        using (var game = new Game(hasBody))
        {
            Transform ship = game.Ship.transform;
            double highest = -1, lowest = 1;
            for (int frame = 0; frame < 250; ++frame)
            {
                game.Play(1);
                // The hull is 2 m high and draws 1 m, so its middle is at the waterline.
                ExpectNear(ship.position.y, game.Sea.Ocean.Probe(ship.position, game.Sea.Ocean.Time).Height, 0.5);
                Expect((ship.rotation * Up).y > 0.9, ship.rotation * Up);
                highest = Math.Max(highest, ship.position.y);
                lowest = Math.Min(lowest, ship.position.y);
            }
            Expect(highest - lowest > 0.2, $"a heave of {highest - lowest} m");
            ExpectNear(ship.position, new Vector3(5 + 4 * 5, 0, 7), 2);

            game.Ship.rudder = 25;  // To the right of east is south.
            game.Play(250);
            Expect(ship.position.z < 4 && ship.eulerAngles.y > 115, $"{ship.position}, heading {ship.eulerAngles.y}");

            ShaderRow[] rows = null;
            int count = game.Sea.Ocean.GetShaderRows(Vector3.zero, game.Sea.Ocean.Time, ref rows);
            var bound = (ShaderRow[])Shader.Buffers[Shader.PropertyToID("TwinbitSea")].Contents;
            Expect(bound.Take(count).SequenceEqual(rows.Take(count)), "a stale buffer");
        }
    }

    /// The first run may grow buffers.
    static long GarbageOf(Action work)
    {
        work();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 20; ++i) work();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    public static void AFrameMakesNoGarbage()
    {
        Expect(GarbageOf(() => GC.KeepAlive(new object())) > 0, "a meter that sees nothing");
        foreach (bool hasBody in new[] { false, true })
        {
            using (var game = new Game(hasBody))
            {
                long bytes = GarbageOf(() => game.Play(1));
                Expect(bytes == 0, $"{bytes} bytes");
            }
        }
    }

    public static void NorDoesAnyCallOfAFrame()
    {
        using (var ocean = new Ocean(new OceanSpec { Waves = new[] { new Wave { Period = 8 } } }))
        using (var device = new Device("cpu"))
        using (Model figure = Model.CreateFigure())
        {
            Ship ship = ocean.AddShip(new ShipSpec { Size = new Vector3(2, 1, 4) });
            var places = new Vector3[4];
            var waters = new Water[4];
            var grid = new GridVertex[4];
            var moved = new SeaVertex[4];
            var times = new double[1];
            var palette = new Matrix4x4[figure.JointCount];
            Image image = new Image(new Color32[16], 4, 4, 4), result = new Image(new Color32[16], 4, 4, 4);
            long bytes = GarbageOf(() =>
            {
                ocean.Touch(Forward);
                ocean.Probe(Forward, 0);
                ocean.Probe(places, 0, waters, device);
                ocean.Grid(Vector3.zero, Forward + Right, 0, 2, 2, grid);
                ocean.Displace(Vector3.zero, 0, places, moved);
                ship.SetRoute(places);
                ship.SetThrust(10);
                figure.Pose(0, times, palette);
                image.GaussianBlur(result, 1);
                image.Resize(result);
            });
            Expect(bytes == 0, $"{bytes} bytes");
        }
    }
}
