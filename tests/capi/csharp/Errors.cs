using System;
using System.IO;
using Twinbit;
using UnityEngine;
using static Tests;

static class Errors
{
    static void ExpectError(Status status, string words, Action call)
    {
        TwinbitException error = Thrown<TwinbitException>(call);
        Expect(error.Status == status && error.Message.Contains(words), $"{error.Status}: {error.Message}");
    }

    public static void StatusesBecomeExceptions()
    {
        ExpectError(Status.FileSystem, "mer agitée.toml", () => Ocean.Load("mer agitée.toml"));
        ExpectError(Status.FileSystem, "fox.glb", () => Model.Load("fox.glb"));
        ExpectError(Status.DeviceUnavailable, "cuda", () => new Device("cuda:99"));
        ExpectError(Status.InvalidArgument, "`path` is null", () => Ocean.Load(null));
        using (var ocean = new Ocean(new OceanSpec()))
        {
            ExpectError(Status.InvalidArgument, "no ship 3", () => ocean.GetShip(3).GetState());
            ExpectError(Status.InvalidArgument, "Ægir", () => ocean.AddShip(new ShipSpec { Name = "Ægir", Size = new Vector3(1, 1, 1), Mass = 1e6 }));
            Expect(ocean.ShipCount == 0, ocean.ShipCount);
        }
    }

    public static void ScenesAndModelsTellWhatTheyHold()
    {
        string path = Path.GetTempFileName();
        File.WriteAllText(path, "[[ship]]\nname = 'raft'\nhull = 'box'\nsize = [4, 1, 2]\nposition = [3, 5]\n");
        using (Ocean ocean = Ocean.Load(path))
        using (Model figure = Model.CreateFigure())
        {
            File.Delete(path);
            Ship raft = ocean.FindShip("raft");
            ExpectNear(raft.GetState().Position.z, -5, 0);
            Expect(raft.GetSummary().Name == "raft" && raft.GetSummary().Warnings.Contains("draft"), raft.GetSummary().Warnings);
            Expect(ocean.Warnings.Contains("draft"), ocean.Warnings);
            int run = figure.FindClip("run");
            Expect(figure.ClipCount == 4 && figure.GetClipName(run) == "run" && figure.GetDuration(run) > 0, figure.GetClipName(run));
        }
    }

    public static void ShortArraysAreRefused()
    {
        using (var ocean = new Ocean(new OceanSpec()))
        using (Model figure = Model.CreateFigure())
        {
            Thrown<ArgumentException>(() => ocean.Probe(new Vector3[3], 0, new Water[2]));
            Thrown<ArgumentException>(() => ocean.Grid(Vector3.zero, Forward, 0, 65536, 65536, new GridVertex[8]));
            Thrown<ArgumentException>(() => ocean.Displace(Vector3.zero, 0, new Vector3[3], new SeaVertex[2]));
            Thrown<ArgumentException>(() => ocean.AddShip(new ShipSpec { AddedMass = new double[5] }));
            Thrown<ArgumentException>(() => figure.Pose(0, new double[2], new Matrix4x4[figure.JointCount]));
        }
        Thrown<ArgumentException>(() => new Image(new float[11], 2, 2, 3));
        Thrown<ArgumentException>(() => new Image(new Color32[4], 2, 2, 4, 12));
        Thrown<ArgumentException>(() => new Image(new double[4], 2, 2, 1));
    }

    public static void WhatWasDisposedIsRefused()
    {
        var ocean = new Ocean(new OceanSpec());
        var device = new Device("cpu");
        Ship ship = ocean.AddShip(new ShipSpec { Size = new Vector3(2, 1, 4) });
        device.Dispose();
        Thrown<ObjectDisposedException>(() => ocean.Probe(new Vector3[1], 0, new Water[1], device));
        ocean.Dispose();
        ocean.Dispose();
        Thrown<ObjectDisposedException>(() => ship.GetState());
    }
}
