"""Each limit of the manual refuses at once, in little memory, and says what is too large."""

import gzip
import json
import os
import re
import resource
import struct
import zlib

import pytest
from driver import files_in, save_photo

KIB, MIB, GIB = 2**10, 2**20, 2**30


def sparse(head, size):
    """A file of that size which takes no room."""

    def write(path):
        path.write_bytes(head)
        os.truncate(path, size)

    return write


def packed(size):
    """Spaces, as one gzip member. A block that is flushed in full can be repeated."""
    packer = zlib.compressobj(wbits=-15)
    block = packer.compress(b" " * MIB) + packer.flush(zlib.Z_FULL_FLUSH)
    body = block * (size // MIB) + packer.flush()
    return gzip.compress(b"")[:10] + body + struct.pack("<II", 0, size)


def png(width, height):
    def chunk(content):
        return (
            struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))
        )

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(b"\0"))


def bmp(width, height):
    return b"BM" + struct.pack("<IIIIiiHH24x", 0, 0, 54, 40, width, height, 1, 24) + bytes(64)


def tiff(side, samples, bits):
    tags = {256: side, 257: side, 258: bits, 262: 1, 273: 8, 277: samples, 279: 1}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    return b"II*\0\x08\0\0\0" + struct.pack("<H", len(tags)) + entries + bytes(4)


def npy(shape, padding=0):
    text = f"{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}}}{' ' * padding}\n"
    return b"\x93NUMPY\2\0" + struct.pack("<I", len(text)) + text.encode() + bytes(8)


def nifti(side, offset=352):
    header = bytearray(352)
    struct.pack_into("<i36x8h", header, 0, 348, 3, side, side, side, 1, 1, 1, 1)
    struct.pack_into("<2h2x9f", header, 70, 2, 8, *[1] * 8, offset)
    header[344:349] = b"n+1\0\1"
    return bytes(header)


def stl(triangles):
    return sparse(bytes(80) + struct.pack("<I", triangles), 84 + 50 * triangles)


def gltf(**content):
    return json.dumps({"asset": {"version": "2.0"}, **content})


def gltf_of_vertices(count, buffer_bytes=None):
    accessor = {"componentType": 5126, "type": "VEC3", "count": count}
    return gltf(
        nodes=[{"mesh": 0}],
        meshes=[{"primitives": [{"attributes": {"POSITION": 0}}]}],
        accessors=[accessor | ({"bufferView": 0} if buffer_bytes else {})],
        bufferViews=[{"buffer": 0, "byteLength": 36}],
        buffers=[{"uri": "huge.bin", "byteLength": buffer_bytes or 36}],
    )


def buoy(frequencies):
    bands = " ".join(f"{0.01 + index / 10_000:.4f}" for index in range(frequencies))
    return f"YY MM DD hh {bands}\n98 01 01 00{' 1.0' * frequencies}\n"


def scene_of(table, key):
    return lambda name: f"[[{table}]]\n{key} = '{name}'"


IMAGE = "gray FILE out.npy"
MODEL = "crowd info FILE"
POINTS = "ocean probe empty.toml FILE out.npy"
SCENE = "ocean info FILE"
MAP = "paths FILE out.csv --from 0,0 --to 0,0"
HULL = scene_of("ship", "hull")
BUOY = scene_of("spectrum", "file")

# The file's name, its content, how it is read, and words of the refusal.
FILES = [
    ("pixels.png", lambda: png(70_000, 70_000), IMAGE, "4294967296 pixels"),
    ("side.bmp", lambda: bmp(2**24 + 1, 1), IMAGE, "16777216 a side"),
    ("promise.png", lambda: png(60_000, 60_000), IMAGE, "promises more"),
    ("promise.pgm", lambda: b"P5 60000 60000 255 x", IMAGE, "promises more"),
    ("bytes.jpg", lambda: sparse(b"\xff\xd8\xff\xe0", 4 * GIB + 1), IMAGE, "4 GiB"),
    ("bytes.webp", lambda: sparse(b"RIFF\0\0\0\0WEBPVP8 ", 4 * GIB + 1), IMAGE, "4 GiB"),
    ("samples.tif", lambda: tiff(1, 65, 8), IMAGE, "65"),
    ("bytes.tif", lambda: tiff(2**16, 64, 16), IMAGE, "256 GiB"),
    ("bytes.npy", lambda: npy((2**19, 2**19 + 1)), IMAGE, "256 GiB"),
    ("axes.npy", lambda: npy((1,) * 7), IMAGE, "axes"),
    ("header.npy", lambda: npy((1, 1), MIB), IMAGE, "header"),
    ("bytes.nii", lambda: nifti(30_000), IMAGE, "256 GiB"),
    ("extensions.nii", lambda: sparse(nifti(1, 65 * MIB), 66 * MIB), IMAGE, "67108864"),
    ("bytes.gltf", lambda: sparse(b'{"asset":' + b" " * 5000, GIB + 1), MODEL, "1024 MiB"),
    ("values.gltf", lambda: '{"extras":[' + "0," * 2**24 + "0]}", MODEL, "16777216"),
    ("levels.gltf", lambda: '{"extras":' + "[" * 10**6, MODEL, "128"),
    ("nodes.gltf", lambda: gltf(nodes=[{}] * (2**20 + 1)), MODEL, "1048576"),
    ("vertices.gltf", lambda: gltf_of_vertices(2**27 + 1), MODEL, "134217728"),
    ("buffer.gltf", lambda: gltf_of_vertices(3, 4 * GIB + 1), MODEL, "4 GiB"),
    ("bytes.obj", lambda: sparse(b"v 0 0 0\n" * 600, 4 * GIB + 1), HULL, "4096 MiB"),
    ("corners.obj", lambda: "v 0 0 0\nf" + " 1" * 4097, HULL, "4096"),
    ("triangles.stl", lambda: stl(2**27 + 1), HULL, "134217728"),
    ("bytes.txt.gz", lambda: packed(257 * MIB), BUOY, "256 MiB"),
    ("frequencies.txt", lambda: buoy(1025), BUOY, "1024"),
    ("bytes.csv", lambda: sparse(b"1,2,3\n", GIB + 1), POINTS, "1024 MiB"),
    ("bytes.csv.gz", lambda: packed(GIB + MIB), POINTS, "1024 MiB"),
    ("cells.csv", lambda: "1," * 10**6, POINTS, "16384"),
    ("titles.csv", lambda: "title\n" * 10**6 + "1,2,3", POINTS, "line 1"),
    ("bytes.toml", lambda: sparse(b"#", 16 * MIB + 1), SCENE, "16 MiB"),
    ("levels.toml", lambda: "a = " + "[" * 10**6, SCENE, "nest"),
    ("dots.toml", lambda: "a." * 10**6 + "a = 1", SCENE, "nest"),
    ("waves.toml", lambda: "[[spectrum]]\nsea_state = 3\ncomponents = 999999", SCENE, "components"),
    ("crowd.toml", lambda: "[[crowd]]\ncount = 4194305", SCENE, "4194304"),
    ("side.map", lambda: "height 1\nwidth 16385\nmap\n" + "." * 16385, MAP, "16384"),
    ("promise.map", lambda: "height 16000\nwidth 16000\nmap\n.", MAP, "too short"),
    ("bytes.map", lambda: sparse(b"type octile\n", 512 * MIB + 1), MAP, "512 MiB"),
]

OPTIONS = [
    ("resize in.png out.npy --size 67108865x1", "67108864"),
    ("resize in.png out.jpg --size 65501x1", "65500"),
    ("resize in.png out.webp --size 16384x1", "16383"),
    ("resize in.png out.png --size 60000x60000", "allocate|memory"),
    ("blur in.png out.png --radius 32768", "32767"),
    ("blur in.png out.png --sigma 1001", "1000"),
    ("ocean grid empty.toml out.npy --size 16384x8193", "134217728"),
    ("ocean grid empty.toml out.npy --time 2e8", r"1e\+08"),
    ("crowd pose figure out.npy --times 2e9", r"1e\+09"),
    ("render empty.toml out --frames 1000001", "1000000"),
    ("render empty.toml out.png --size 16385x16", "16384"),
    ("text A out.png --size 4097", "4096"),
    (f"text {'W' * 1000} out.png --size 4096", "32768"),
]


@pytest.fixture
def refusal(twinbit, tmp_path, is_sanitized):
    def within_bounds():
        if is_sanitized:  # Its shadow takes terabytes of addresses.
            return
        resource.setrlimit(resource.RLIMIT_AS, (GIB, GIB))
        # A guard against doing the work first. It counts the processor's time, not the clock's.
        resource.setrlimit(resource.RLIMIT_CPU, (3, 3))

    def of(command):
        (tmp_path / "empty.toml").touch()
        before = files_in(tmp_path)
        with twinbit.start(*command.split(), "--threads", 1, preexec_fn=within_bounds) as process:
            message = process.communicate()[1]
        assert process.returncode in (1, 2), message
        assert files_in(tmp_path) == before
        assert len(message) < KIB
        return message

    return of


@pytest.mark.parametrize(("name", "make", "use", "words"), FILES, ids=[row[0] for row in FILES])
def test_a_file_past_a_limit(refusal, tmp_path, name, make, use, words):
    content = make()
    if callable(content):
        content(tmp_path / name)
    else:
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    sparse(b"", 4 * GIB + 1)(tmp_path / "huge.bin")
    if callable(use):
        (tmp_path / "scene.toml").write_text(use(name))
    message = refusal("ocean info scene.toml" if callable(use) else use.replace("FILE", name))
    assert name in message
    assert re.search(words, message.replace(name, "")), message


def test_a_block_of_too_many_parts(refusal, tmp_path, has_renderer):
    if not has_renderer:
        pytest.skip("this build has no renderer")
    (tmp_path / "a.toml").write_text("[[parts]]\nmodel = 'shipyard block'\ncount = 4000001")
    assert "4000000" in refusal("render a.toml out.png")


@pytest.mark.parametrize(("command", "words"), OPTIONS, ids=[row[0][:45] for row in OPTIONS])
def test_an_option_past_a_limit(refusal, tmp_path, is_sanitized, command, words):
    if is_sanitized and "memory" in words:
        pytest.skip("there is no cap on memory")
    save_photo(tmp_path / "in.png")
    assert re.search(words, refusal(command))
