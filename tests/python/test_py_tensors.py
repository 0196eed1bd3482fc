"""PyTorch and CuPy. Each test skips where its library or a card is absent."""

import numpy as np
import pytest

import twinbit


@pytest.fixture(params=["cpu", "cuda"])
def home(request, torch):
    if request.param == "cuda":
        request.getfixturevalue("cuda")
    return request.param


def test_a_torch_image_has_its_channels_first(torch, home, photo):
    image = torch.from_numpy(photo).to(home).permute(2, 0, 1)
    small = twinbit.resize(image, (20, 9))
    assert (type(small), small.device, small.dtype) == (torch.Tensor, image.device, torch.uint8)
    assert np.array_equal(small.cpu().permute(1, 2, 0), twinbit.resize(photo, (20, 9)))
    assert twinbit.gray(image).shape == (1, 37, 53)
    assert twinbit.gray(image.expand(5, -1, -1, -1)).shape == (5, 1, 37, 53)
    assert twinbit.gray(image.permute(1, 2, 0), layout="hwc").shape == (37, 53)
    assert np.array_equal(
        twinbit.normalize(image, 0.4, 0.2).cpu(), twinbit.normalize(photo, 0.4, 0.2)
    )
    assert twinbit.hash(image) == twinbit.hash(photo.transpose(2, 0, 1))


@pytest.mark.parametrize("dtype", ["int8", "int32", "float32", "float64"])
def test_tensors_give_numpys_bits_on_any_device(torch, home, rng, dtype):
    a = (rng.random((70, 50)) * 100).astype(dtype)
    tensor, expected = torch.from_numpy(a).to(home), twinbit.matmul(a[3:], a.T, device="reference")
    for device in None, "cpu", tensor.device, f"reference+{home}":
        product = twinbit.matmul(tensor[3:], tensor.T, device=device)
        assert product.device == tensor.device and np.array_equal(product.cpu(), expected)
    mixed = twinbit.matmul(a[3:], tensor.T)
    assert mixed.device == tensor.device and np.array_equal(mixed.cpu(), expected)


def test_a_tensor_as_out(torch, home):
    a = torch.arange(6.0, device=home).reshape(2, 3)
    whole = torch.zeros(3, 4, device=home)
    out = whole[:, ::2].T
    assert twinbit.add(a, [10, 20, 30], out=out) is out
    assert whole.tolist() == [[10, 0, 13, 0], [21, 0, 24, 0], [32, 0, 35, 0]]
    assert twinbit.add(a, a, out=a).tolist() == [[0, 2, 4], [6, 8, 10]]
    assert twinbit.add(a, 1, out=np.empty((2, 3), np.float32)).tolist() == [[1, 3, 5], [7, 9, 11]]
    assert twinbit.add(a[:0], a[:0]).shape == (0, 3)
    assert twinbit.matmul(a[0], a[0]).item() == 20
    with pytest.raises(TypeError, match="out must be float32, not float64"):
        twinbit.add(a, a, out=a.double())


def test_a_list_of_tensors_into_one_batch(torch, home, photo):
    images = [torch.from_numpy(photo[n:, n:].copy()).to(home).permute(2, 0, 1) for n in range(4)]
    batch = torch.empty(4, 3, 8, 9, dtype=torch.uint8, device=home)
    twinbit.resize(images, (9, 8), out=batch)
    assert torch.equal(batch, torch.stack([twinbit.resize(image, (9, 8)) for image in images]))


def test_gradients_are_never_silently_wrong(torch):
    weights, saved = torch.ones(2, requires_grad=True), torch.ones(2)
    with pytest.raises(ValueError, match="detach"):
        twinbit.add(weights, 1)
    with torch.no_grad():
        assert twinbit.add(torch.nn.Parameter(weights), 1).tolist() == [2, 2]
    with torch.inference_mode():
        assert twinbit.add(saved, 1, out=torch.empty(2)).tolist() == [2, 2]
    loss = (weights * saved).sum()
    twinbit.add([1.0, 1.0], torch.ones(2), out=saved)
    with pytest.raises(RuntimeError, match="inplace"):
        loss.backward()


def test_odd_tensors(torch):
    assert twinbit.add(torch.tensor([1 + 2j]).conj().imag, 0).tolist() == [-2]
    for odd in torch.ones(2).bfloat16(), torch.ones(2).to_sparse(), torch.ones(2, device="meta"):
        with pytest.raises(TypeError):
            twinbit.add(odd, odd)


def test_data_loader_workers(torch, home, run_python):
    printed = run_python(f"""
        import torch
        images = torch.randint(256, (8, 3, 600, 800), dtype=torch.uint8)
        class Thumbnails(torch.utils.data.Dataset):
            def __len__(self):
                return len(images)
            def __getitem__(self, index):
                return twinbit.resize(images[index], (64, 48), device="auto")
        expected = twinbit.resize(images.to("{home}"), (64, 48)).cpu()
        loader = torch.utils.data.DataLoader(
            Thumbnails(), batch_size=2, num_workers=2, multiprocessing_context="fork"
        )
        print([torch.equal(torch.cat(list(loader)), expected) for epoch in range(2)])
    """)
    assert printed == "[True, True]\n"


def test_cupy_arrays(cupy, photo):
    image = cupy.asarray(photo)
    for view in lambda a: a, lambda a: a[::-1, ::2, ::-1], lambda a: a.transpose(1, 0, 2):
        small = twinbit.resize(view(image), (20, 9), device=image.device)
        assert type(small) is cupy.ndarray
        assert np.array_equal(small.get(), twinbit.resize(view(photo), (20, 9)))
    backwards = twinbit.blur(image.astype("float32")[::-1, ::-1], 2)
    assert np.array_equal(backwards.get(), twinbit.blur(photo.astype("float32")[::-1, ::-1], 2))
    assert twinbit.blur(image, 2, out=image) is image
    assert np.array_equal(image.get(), twinbit.blur(photo, 2))
    with pytest.raises(TypeError, match="float16"):
        twinbit.gray(image.astype("float16"))
