"""Runs the crowd commands, and writes small glTF files."""

import base64
import json

import numpy as np


def pose(twinbit, model, times, *options, output="joints"):
    listed = times if isinstance(times, str) else ",".join(map(str, times))
    twinbit("crowd", "pose", model, "out.npy", "--times", listed, "--output", output, *options)
    return np.load(twinbit.folder / "out.npy")


def info(twinbit, model, *options):
    return twinbit.report("crowd", "info", model, *options)


def about_z(degrees):
    half = np.radians(degrees) / 2
    return [0, 0, np.sin(half), np.cos(half)]


class Gltf:
    """A document whose one buffer is in a data URI. Its first node is the scene."""

    def __init__(self, nodes, **lists):
        self.document = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": nodes}
        self.document |= {"accessors": [], "bufferViews": []} | lists
        self.data = b""

    def accessor(self, values, dtype="<f4"):
        array = np.asarray(values, dtype)
        rows = array.reshape(len(array), -1)
        views, accessors = self.document["bufferViews"], self.document["accessors"]
        views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": array.nbytes})
        self.data += array.tobytes()
        accessors.append(
            {
                "bufferView": len(views) - 1,
                "componentType": {"<f4": 5126, "<u2": 5123}[dtype],
                "count": len(rows),
                "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[rows.shape[1]],
                "min": rows.min(0).tolist(),
                "max": rows.max(0).tolist(),
            }
        )
        return len(accessors) - 1

    def add_triangle(self, joint=None, target=None):
        """From (1, 0, 0) to (0, 1, 0) and (0, 0, 1), with the normal that it has."""
        attributes = {
            "POSITION": self.accessor(np.eye(3)),
            "NORMAL": self.accessor(np.full((3, 3), 3**-0.5)),
        }
        if joint is not None:
            attributes["JOINTS_0"] = self.accessor([[joint, 0, 0, 0]] * 3, "<u2")
            attributes["WEIGHTS_0"] = self.accessor([[1, 0, 0, 0]] * 3)
        primitive = {"attributes": attributes}
        if target:
            primitive["targets"] = [{key: self.accessor([row] * 3) for key, row in target.items()}]
        self.document.setdefault("meshes", []).append({"primitives": [primitive]})
        return self

    def add_clip(self, name, *tracks):
        """Each track is a node, a path, times and values."""
        clip = {"name": name, "channels": [], "samplers": []}
        for index, (node, path, times, values) in enumerate(tracks):
            clip["channels"].append({"sampler": index, "target": {"node": node, "path": path}})
            clip["samplers"].append(
                {"input": self.accessor(times), "output": self.accessor(values)}
            )
        self.document.setdefault("animations", []).append(clip)
        return self

    def save(self, path):
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        buffers = [{"byteLength": len(self.data), "uri": uri}]
        path.write_text(json.dumps({"buffers": buffers} | self.document))
        return path.name


def walker():
    """Hips that "walk" 2 m along x in 1 s, and an arm 1 m above them that "turn"s by 90 degrees
    in 2 s. The triangle follows the arm, and the skin lists the arm first."""
    nodes = [
        {"name": "hips", "children": [1, 2]},
        {"name": "arm", "translation": [0, 1, 0]},
        {"name": "body", "mesh": 0, "skin": 0},
    ]
    model = Gltf(nodes).add_triangle(joint=0)
    lowered = np.eye(4)
    lowered[3, 1] = -1
    binds = model.accessor([lowered, np.eye(4)])
    model.document["skins"] = [{"joints": [1, 0], "inverseBindMatrices": binds}]
    model.add_clip("walk", (0, "translation", [0, 1], [[0, 0, 0], [2, 0, 0]]))
    return model.add_clip("turn", (1, "rotation", [0, 2], [about_z(0), about_z(90)]))
