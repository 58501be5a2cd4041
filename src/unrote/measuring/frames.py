"""Every frame of a clip, in any order and within bounded memory."""

from functools import lru_cache
from math import ceil, log10

import numpy as np

from unrote.core.clip import Clip
from unrote.measuring.opencv import Array, cv2
from unrote.video import decoding
from unrote.video.shelf import Place, Shelf

IN_MEMORY = 400 * 10**6

_FINE = cv2.IMWRITE_JPEG_QUALITY, 97, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444


class Frames:
    """With the clip's edits. Frames past `IN_MEMORY` bytes wait on disk, as JPEG so fine that no edge moves."""

    def __init__(self, clip: Clip) -> None:
        self.clip = clip
        self._shelf, self._kept, times = Shelf(), list[Array | Place](), []
        for picture in decoding.pictures(clip):
            pixels = np.ascontiguousarray(picture.pixels[:, :: -1 if clip.mirrored else 1])
            times.append(picture.time / clip.speed)
            fits = len(times) * pixels.nbytes <= IN_MEMORY
            self._kept.append(pixels if fits else self._shelf.put(cv2.imencode(".jpg", pixels, _FINE)[1].tobytes()))
        if clip.frozen:
            self._kept = [self._kept[len(times) // 2]] * len(times)
        self.times: Array = np.array(times)
        self.height: int = pixels.shape[0]
        self.width: int = pixels.shape[1]
        shelf = self._shelf
        self._read = lru_cache(4)(lambda at: cv2.imdecode(np.frombuffer(shelf.get(at), np.uint8), cv2.IMREAD_COLOR))

    def __len__(self) -> int:
        return len(self._kept)

    def __getitem__(self, index: int) -> Array:
        kept = self._kept[index]
        return np.asarray(self._read(kept) if isinstance(kept, Place) else kept)

    @property
    def fps(self) -> float:
        return float((len(self) - 1) / self.times[-1]) if len(self) > 1 else self.clip.fps or 1.0

    @property
    def longer_side(self) -> int:
        return max(self.width, self.height)

    def at(self, time: float) -> int:
        return int(abs(self.times - time).argmin())

    def rounded(self, time: float) -> float:
        """To a millisecond, or finer if that is more than a tenth of a frame."""
        return round(float(time), max(3, ceil(log10(self.fps)) + 1))

    def spread(self, most: int) -> list[int]:
        return sorted(set(np.linspace(0, len(self) - 1, most).round().astype(int).tolist()))

    def holds(self, point: Array) -> bool:
        return bool(-0.5 <= point[0] <= self.width - 0.5 and -0.5 <= point[1] <= self.height - 0.5)


class Window:
    """A square part of a frame, shrunk by a whole factor. Past the frame's edge, its last pixels repeat."""

    def __init__(self, centre: Array, reach: float, step: float = 1) -> None:
        self.step = max(1, int(step))
        self.side = 2 * ceil(reach / self.step) + 1
        self._corner = np.round(centre - (self.side * self.step - 1) / 2).astype(int)

    def of(self, pixels: Array) -> Array:
        size, length = np.array(pixels.shape[1::-1]), self.side * self.step
        low, high = self._corner.clip(0, size - 1), (self._corner + length).clip(1, size)
        (left, top) = before = (low - self._corner).clip(0, length - (high - low))
        right, bottom = length - (high - low) - before
        part = pixels[low[1] : high[1], low[0] : high[0]]
        if left or top or right or bottom:
            part = cv2.copyMakeBorder(part, top, bottom, left, right, cv2.BORDER_REPLICATE)
        return part if self.step == 1 else cv2.resize(part, (self.side, self.side), interpolation=cv2.INTER_AREA)

    def inside(self, points: Array) -> Array:
        """Where points of the frame are in the window."""
        return np.asarray((points - self._corner + 0.5) / self.step - 0.5)

    def outside(self, points: Array) -> Array:
        return np.asarray((points + 0.5) * self.step - 0.5 + self._corner)

    def distances(self, point: Array) -> Array:
        """Of each of its pixels from a point of the frame, in the frame's pixels."""
        x, y = (np.arange(self.side, dtype=np.float32) - np.float32(each) for each in self.inside(point))
        return np.asarray(self.step * np.hypot(x, y[:, None]))

    def visible(self, pixels: Array) -> Array:
        """Which of its pixels lie in the frame."""
        x, y = self.outside(np.arange(self.side)[:, None].repeat(2, 1)).T
        return np.asarray((y >= 0)[:, None] & (y < pixels.shape[0])[:, None] & (x >= 0) & (x < pixels.shape[1]))


def median_of(pictures: list[Array]) -> Array:
    """Pixel by pixel. A sorting network on whole pictures is many times faster than NumPy's median."""
    ranked: list[Array] = []
    for picture in pictures:
        for place, other in enumerate(ranked):
            ranked[place], picture = cv2.min(other, picture), cv2.max(other, picture)
        if len(ranked) <= len(pictures) // 2:
            ranked.append(picture)
    return ranked[-1]
