// Each expected value follows from Unity's conventions and from physics, not from the library.
// In Unity, a positive turn about y takes +z to +x, about x takes +z to -y, and about z takes +x to +y.
using System;
using System.Linq;
using Twinbit;
using UnityEngine;
using static Tests;

static class Handedness
{
    const double Weight = 1025 * 9.80665 * 8 * 2 * 20;
    // A box's metacentric height is draft / 2 + side^2 / (12 draft) - height / 2.
    const double RollArm = 1 + 8 * 8 / 24.0 - 2, PitchArm = 1 + 20 * 20 / 24.0 - 2;

    static Ship Barge(Ocean ocean, double heading = 0, double speed = 0) =>
        ocean.AddShip(new ShipSpec { Size = new Vector3(8, 4, 20), Draft = 2, Heading = heading, Speed = speed });

    static void InCalm(Action<Ocean> test)
    {
        using (var ocean = new Ocean(new OceanSpec { Wakes = false }, 0.05)) test(ocean);
    }

    public static void HeadingsGoClockwiseFromForward() => InCalm(ocean =>
    {
        Ship north = Barge(ocean, 0, 5), east = Barge(ocean, 90, 5), steered = Barge(ocean, 0, 5), routed = Barge(ocean, 0, 5);
        steered.SetHeading(-90);
        routed.SetRoute(new[] { new Vector3(300, 0, -300) });
        ocean.AdvanceTo(2);
        ExpectNear(north.GetState().Position, Forward * 10, 0.05);
        ExpectNear(north.GetState().Rotation * Right, Right, 1e-3);
        ExpectNear(east.GetState().Position, Right * 10, 0.05);
        ExpectNear(east.GetState().Velocity, Right * 5, 0.05);
        ExpectNear(east.GetState().Rotation * Forward, Right, 1e-3);
        ocean.AdvanceTo(40);
        ExpectNear(steered.GetState().Rotation * Forward, Right * -1, 0.02);
        ExpectNear(routed.GetState().Rotation * Forward, new Vector3(0.707f, 0, -0.707f), 0.2);
    });

    public static void ARudderToStarboardTurnsRight() => InCalm(ocean =>
    {
        Ship ship = Barge(ocean, 0, 5);
        ship.SetRudder(20);
        Expect(ship.GetForces(ship.GetState(), 0).Drive.Torque.y > 0, "a torque to the left");
        ocean.AdvanceTo(8);
        ShipState state = ship.GetState();
        Expect(state.Position.x > 2 && state.Position.z > 20, state.Position);
        Expect((state.Rotation * Forward).x > 0.3, state.Rotation * Forward);
        // The radius is about length / sin(rudder).
        ExpectNear(state.AngularVelocity, Up * (5 * 0.342f / 20), 0.02);
    });

    public static void ABowUpPitchRaisesTheBowAndIsPushedBack() => InCalm(ocean =>
    {
        Ship ship = Barge(ocean);
        var state = new ShipState { Rotation = Quaternion.AngleAxis(-2, Right) };
        ship.SetState(state);
        ExpectNear(ship.GetLocalToWorld().MultiplyPoint3x4(Forward * 10), new Vector3(0, 0.34899f, 9.99391f), 1e-4);
        Load buoyancy = ship.GetForces(state, 0).Buoyancy;
        ExpectNear(buoyancy.Force, Up * (float)Weight, 0.002 * Weight);
        ExpectNear(buoyancy.Torque, Right * (float)(Weight * PitchArm * 0.0349), 0.003 * Weight);
        ocean.Step();
        Expect(ship.GetState().AngularVelocity.x > 0, ship.GetState().AngularVelocity);
    });

    public static void AHeelToStarboardLowersThatSideAndIsPushedBack() => InCalm(ocean =>
    {
        Ship ship = Barge(ocean);
        var state = new ShipState { Rotation = Quaternion.AngleAxis(-2, Forward) };
        ship.SetState(state);
        ExpectNear(ship.GetLocalToWorld().MultiplyPoint3x4(Right * 4), new Vector3(3.99756f, -0.13960f, 0), 1e-4);
        ExpectNear(ship.GetForces(state, 0).Buoyancy.Torque, Forward * (float)(Weight * RollArm * 0.0349), 0.0005 * Weight);
    });

    public static void AnyRotationAndSpinKeepTheirMeaning() => InCalm(ocean =>
    {
        Ship ship = Barge(ocean);
        var spin = new Vector3(0.1f, -0.2f, 0.15f);
        Quaternion onEnd = Quaternion.AngleAxis(70, Up) * new Quaternion(0.5f, 0.5f, -0.5f, 0.5f);
        foreach (Quaternion turn in new[] { Quaternion.AngleAxis(130, new Vector3(1, 2, -3)), new Quaternion(0.5f, 0.5f, -0.5f, 0.5f), onEnd })
        {
            ship.SetState(new ShipState { Position = Up * 100, Rotation = turn, AngularVelocity = spin });
            foreach (Vector3 axis in new[] { Right, Forward })
            {
                ExpectNear(ship.GetState().Rotation * axis, turn * axis, 1e-5);
                ExpectNear(ship.GetLocalToWorld().MultiplyPoint3x4(axis), Up * 100 + turn * axis, 1e-4);
            }
            ocean.Step();  // In the air, for 0.05 s.
            foreach (Vector3 axis in new[] { Right, Forward })
                ExpectNear(ship.GetState().Rotation * axis, turn * axis + Vector3.Cross(spin, turn * axis) * 0.05f, 3e-4);
        }
    });

    public static void InertiaIsAboutTheTransformsAxes() => InCalm(ocean =>
    {
        ShipSummary barge = Barge(ocean).GetSummary();
        ExpectNear(barge.Size, new Vector3(8, 4, 20), 0);
        ExpectNear(barge.InertiaTensor * (12 / barge.Mass), new Vector3(16 + 400, 64 + 400, 64 + 16), 0.01);
    });

    public static void AMeshKeepsItsBowAndItsSides() => InCalm(ocean =>
    {
        // A wedge, whose centre of mass is the mean of its corners. Its faces are clockwise from outside.
        Vector3[] corners = { new Vector3(0, 1, 6), new Vector3(4, 1, -6), new Vector3(-4, 1, -6), new Vector3(1, -1, -2) };
        var center = new Vector3(0.25f, 0.5f, -2);
        Ship ship = ocean.AddShip(new ShipSpec
        {
            Hull = Hull.Mesh, Vertices = corners, Triangles = new[] { 0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2 }, Draft = 1.5, CenterOfMass = center,
        });
        Expect(!ship.GetSummary().Warnings.Contains("turned"), ship.GetSummary().Warnings);
        ExpectNear(ship.GetSummary().CenterOfMass, center, 1e-6);
        Vector3 bow = ship.GetLocalToWorld().MultiplyPoint3x4(corners[0]);
        ExpectNear(bow - ship.GetState().Position, corners[0] - center, 1e-4);
    });

    public static void AWaveRunsAlongItsHeading()
    {
        var wave = new Wave { Amplitude = 0.5, Wavelength = 40, Steepness = 0 };
        using (var ocean = new Ocean(new OceanSpec { Waves = new[] { wave } }))
        {
            // A quarter of a wavelength before the crest, the water rises, and its face leans forward.
            double slope = 0.5 * 2 * Math.PI / 40, frequency = Math.Sqrt(9.80665 * 2 * Math.PI / 40);
            Water water = ocean.Probe(Forward * 10, 0);
            ExpectNear(water.Normal, new Vector3(0, 1, (float)slope) * (float)(1 / Math.Sqrt(1 + slope * slope)), 1e-5);
            ExpectNear(water.Velocity, Up * (float)(0.5 * frequency), 1e-5);
            ExpectNear(ocean.Probe(Forward * 10, Math.PI / 2 / frequency).Height, 0.5, 1e-5);
        }
        using (var river = new Ocean(new OceanSpec { Current = new Vector3(1, 0, 2) }))
            ExpectNear(river.Probe(Vector3.zero, 0).Velocity, new Vector3(1, 0, 2), 0);
    }

    public static void AFigureWalksForwardWithItsRightHandOnTheRight()
    {
        using (Model figure = Model.CreateFigure())
        {
            var joints = new Matrix4x4[figure.JointCount];
            Func<string, Vector3> place = name =>
                joints[Enumerable.Range(0, joints.Length).First(joint => figure.GetJointName(joint) == name)].MultiplyPoint3x4(Vector3.zero);
            figure.Pose(figure.FindClip("walk"), new[] { 4.0 }, joints, PoseOutput.Joints, rootMotion: RootMotion.Travel);
            Expect(place("Hips").z > 2, place("Hips"));
            Expect(place("RightHand").x > 0.1 && place("LeftHand").x < -0.1, place("RightHand"));
        }
    }
}
