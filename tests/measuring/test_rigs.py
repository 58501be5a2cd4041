"""Calibration and triangulation, on pictures cast ray by ray through a lens with known distortion."""

import csv
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import av
import cv2
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import unrote
from tests.measuring.painting import ball, film
from unrote.measuring.rigs.files import read_cameras
from unrote.video.encoding import write_clip

pytestmark = pytest.mark.slow

SIZE = 400, 300
SQUARE = 0.08


class Eye(NamedTuple):
    """It looks at a point 1.5 m before the first camera, from this angle."""

    angle: float
    focal: float
    barrel: float
    offset: float

    @property
    def rotation(self):
        return Rotation.from_euler("y", self.angle, degrees=True).as_matrix()

    @property
    def position(self):
        return (0, 0, 1.5) - 1.5 * self.rotation[2]

    def pixel(self, point):
        seen = self.rotation @ (point - self.position)
        flat = seen[:2] / seen[2]
        return self.focal * flat * (1 + self.barrel * flat @ flat) + (199.5, 149.5)

    @property
    def matrix(self):
        return np.array([[self.focal, 0, 199.5], [0, self.focal, 149.5], [0, 0, 1]])


EYES = Eye(0, 460, -0.15, 0), Eye(25, 500, 0, 0.11), Eye(-22, 430, 0.08, -0.25)


@cache
def rays_of(eye):
    bent = (np.indices(SIZE).T - (199.5, 149.5)) / eye.focal
    flat = bent
    for _ in range(10):
        flat = bent / (1 + eye.barrel * (flat**2).sum(-1, keepdims=True))
    return np.dstack([flat, np.ones(SIZE[::-1])]) @ eye.rotation


def film_board(eye, name, pattern, tilt=0.4):
    """The pattern has 40 pixels to a square. The board turns right over, so the order of its corners is tested."""
    pattern = cv2.GaussianBlur(np.pad(pattern, 40, constant_values=255), (0, 0), 1.2)

    def picture(t):
        axes = Rotation.from_euler("zxy", (2 * t, tilt * np.sin(5 * t), tilt * np.cos(5 * t))).as_matrix()
        start = (eye.position - (0.15 * np.sin(3 * t), 0.06 * np.cos(4 * t), 1.5)) @ axes
        rays = rays_of(eye) @ axes
        on = (start[:2] - rays[..., :2] * start[2] / rays[..., 2:]) * 40 / SQUARE + np.divide(pattern.shape[::-1], 2)
        return cv2.remap(pattern, on.astype(np.float32), None, cv2.INTER_LINEAR, borderValue=120)[..., None].repeat(
            3, 2
        )

    write_clip(Path(name), (picture(frame / 24 + eye.offset) for frame in range(30)), 24)
    return name


def squares(columns=8, rows=5):
    return np.kron(np.indices((rows, columns)).sum(0) % 2, np.full((40, 40), 255)).astype(np.uint8)


def place(t):
    return np.array([-0.3 + 0.5 * t, 0.1 - 1.0 * t + t * t, 1.3 + 0.4 * t])


def film_ball(eye, name):
    def radius(t):
        return eye.focal * 0.04 / (eye.rotation @ (place(t + eye.offset) - eye.position))[2]

    return film(ball(lambda t: eye.pixel(place(t + eye.offset)), radius), name=name, size=SIZE)


def marks(eyes=EYES):
    return ["ball={:.0f},{:.0f}@12".format(*eye.pixel(place(0.5 + eye.offset))) for eye in eyes]


def saved(path, **entries):
    storage = cv2.FileStorage(str(path), cv2.FILE_STORAGE_WRITE)
    for name, value in entries.items():
        storage.write(name, value)
    storage.release()
    return Path(path)


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    """The true calibration, with a file for each camera."""
    folder = tmp_path_factory.mktemp("rig")
    files = [
        saved(
            folder / f"{n}.yml",
            K=eye.matrix,
            D=np.array([eye.barrel, 0, 0, 0]),
            R=eye.rotation,
            T=-eye.rotation @ eye.position,
        )
        for n, eye in enumerate(EYES)
    ]
    clips = [film_ball(eye, folder / f"{n}.mp4") for n, eye in enumerate(EYES)]
    return {"clip": clips, "calibration": files, "track": marks(), "offset": [0.11, -0.25]}


def worst(track, eye=EYES[0]):
    truths = [eye.rotation @ (place(row["t"] + eye.offset) - eye.position) for row in track]
    return np.linalg.norm(np.subtract([[row[each] for each in "xyz"] for row in track], truths), axis=1).max()


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["checkerboard", "charuco"])
def test_a_rig_calibrated_from_its_board_recovers_a_flight(rig, command, kind):
    pattern, flags = squares(), []
    if kind == "charuco":
        board = cv2.aruco.CharucoBoard((8, 5), 1, 0.7, cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50))
        pattern, flags = board.generateImage((320, 200)), ["--charuco", "DICT_4x4_50", "--marker", "56mm"]
    clips = [film_board(eye, f"{n}.mp4", pattern) for n, eye in enumerate(EYES)]
    flags += ["--board", "8x5", "--square", "8cm", "--offset", 0.11, "--offset", -0.25, "--out", "标定.yml", "--json"]
    done = command("calibrate", *clips, *flags)
    assert done.stderr == ""
    for found, eye in zip(json.loads(done.stdout)["cameras"], EYES, strict=True):
        assert found["focal_length_px"]["value"] == pytest.approx(eye.focal, rel=0.01)
        assert np.linalg.norm(found["position"]) == pytest.approx(np.linalg.norm(eye.position), abs=0.01)
    found = unrote.measure(
        **rig | {"calibration": "标定.yml"}, ask=["acceleration", "displacement from 0.2 s to 0.8 s"]
    )
    assert [each["value"] for each in found["quantities"]] == pytest.approx([2, np.hypot(0.3, 0.24)], rel=0.015)


@pytest.mark.slow
def test_a_board_that_cannot_calibrate_is_refused():
    options = {"out": "a.yml", "board": "8x5", "square": "8cm"}
    with pytest.raises(unrote.UnroteError, match="does not fix the focal length"):
        unrote.calibrate(film_board(EYES[0], "flat.mp4", squares(), tilt=0), **options)
    with pytest.raises(unrote.UnroteError, match="Count the squares, not the corners"):
        unrote.calibrate("flat.mp4", **options | {"board": "10x7"})
    with pytest.raises(unrote.UnroteError, match="the same upside down"):
        unrote.calibrate(["flat.mp4", "flat.mp4"], **options | {"board": "8x6"})
    assert not Path("a.yml").exists()


@pytest.mark.parametrize("view", [1, 2])
def test_tracks_are_triangulated_in_the_axes_and_times_of_a_view(rig, view):
    found = unrote.measure(**rig, view=view, ask=["diameter", "speed at 0.5 s"])
    eye = EYES[view - 1]
    assert worst(found["track"], eye) < 0.002
    assert max(row["reprojection_px"] for row in found["track"]) < 0.3
    speed = np.linalg.norm((0.5, 2 * eye.offset, 0.4))
    assert [each["value"] for each in found["quantities"]] == pytest.approx([0.08, speed], rel=0.03)


def test_a_forgotten_offset_shows_in_the_reprojection_error(rig):
    assert any("The cameras disagree" in each for each in unrote.measure(**rig | {"offset": ()})["warnings"])


def test_a_thing_is_measured_only_while_two_cameras_see_it(rig):
    late = EYES[1]._replace(offset=0.5)
    brief = film(ball(lambda t: late.pixel(place(t + 0.5)), 13), size=SIZE, fps=60, frames=16)
    options = {"clip": [rig["clip"][0], brief], "calibration": rig["calibration"][:2], "offset": 0.5}
    options["track"] = [marks()[0], marks([late._replace(offset=0)])[0].replace("@12", "@0")]
    found = unrote.measure(**options, ask="displacement")
    assert found["quantities"][0]["value"] == pytest.approx(np.linalg.norm(place(0.75) - place(0.5)), rel=0.02)
    assert found["warnings"] == ["Only 7 frames give ball a depth, from 0.5 s to 0.75 s."]
    with pytest.raises(unrote.UnroteError, match=r"and not at 0\.1 s"):
        unrote.measure(**options, ask="speed at 0.1 s")


def test_a_calibration_in_the_wrong_unit_is_doubted(rig):
    assert "give --calibration-unit" in unrote.measure(**rig, calibration_unit="km")["warnings"][-1]


def test_questions_on_a_view_can_be_answered_from_that_view_alone(rig):
    ends = np.array([(-0.2, 0.2, 1.4), (0.2, 0.2, 1.42)])
    spans = ["bar={:.1f},{:.1f},{:.1f},{:.1f}".format(*np.ravel([eye.pixel(end) for end in ends])) for eye in EYES]
    unrote.measure(**rig, span=spans, view=2, out="set")
    rows = list(csv.DictReader(Path("set/questions.csv").read_text("utf-8-sig").splitlines()))
    assert float(rows[-1]["ground_truth_posterior"]) == pytest.approx(0.4005, rel=0.003)
    for row in rows[:-2]:
        facts = {"prior": row["ground_truth_prior"], "depth": row["depth_info"], "ask": row["question"]}
        (alone,) = unrote.measure(Path("set", row["video"]), track=marks()[1], **facts)["quantities"]
        assert alone["value"] == pytest.approx(float(row["ground_truth_posterior"]), rel=0.03)


@pytest.mark.parametrize("name", ["depths", "depths.npy", "depths.mkv"])
def test_a_depth_stream(rig, name):
    eye, depths = EYES[0], np.full((24, 150, 200), 3000, np.uint16)
    for frame, picture in enumerate(depths):
        rays, centre = rays_of(eye)[::2, ::2], place(frame / 24)
        along, squared = rays @ centre, (rays**2).sum(-1)
        inside = along**2 - squared * (centre @ centre - 0.04**2)
        picture[inside > 0] = (1000 * (along - np.sqrt(abs(inside))) / squared)[inside > 0]
    depths[5] = 0
    if name.endswith(".npy"):
        np.save(name, depths / 1000)
    elif name.endswith(".mkv"):
        with av.open(name, "w") as container:
            stream = container.add_stream("ffv1", 24, width=200, height=150, pix_fmt="gray16le")
            for each in [*(av.VideoFrame.from_ndarray(each, "gray16le") for each in depths), None]:
                container.mux(stream.encode(each))
    else:
        Path(name).mkdir()
        for frame, picture in enumerate(depths):
            cv2.imwrite(f"{name}/d{frame}.png", picture)
    options = {"clip": rig["clip"][0], "calibration": rig["calibration"][0], "track": marks()[0]}
    assert worst(unrote.measure(**options, depth_stream=name)["track"]) < 0.004
    np.save("short.npy", depths[:20])
    with pytest.raises(unrote.UnroteError, match="has 20 frames"):
        unrote.measure(**options, depth_stream="short.npy")


def test_a_bounce_along_the_line_of_sight_is_reported():
    distances = 2 + 1.5 * abs(np.arange(24) / 24 - 0.52)
    np.save("depths.npy", np.broadcast_to(distances[:, None, None], (24, 18, 32)))
    clip = film(ball(lambda t: (160, 90)))
    found = unrote.measure(clip, track="160,90", depth_stream="depths.npy", focal_length=400)
    assert found["objects"][0]["breaks"] == pytest.approx([0.52], abs=0.01)


def test_the_files_of_opencvs_stereo_sample():
    first, second = EYES[:2]
    intrinsics = saved("intrinsics.yml", M1=first.matrix, D1=np.zeros(5), M2=second.matrix, D2=np.zeros(5))
    rectifying = {"R1": EYES[2].rotation, "R2": EYES[2].rotation}
    extrinsics = saved("extrinsics.xml", R=second.rotation, T=-1000 * second.rotation @ second.position, **rectifying)
    for camera, eye in zip(read_cameras([intrinsics, extrinsics], 0.001), EYES[:2], strict=True):
        assert camera.project(place(0))[0] == pytest.approx(eye._replace(barrel=0).pixel(place(0)))


@pytest.mark.parametrize("name", ["ros.yaml", "windows.yaml", "plain.json", "tutorial.npz"])
def test_other_calibration_files(name):
    matrix, distortion = EYES[0].matrix, [-0.15, 0, 0, 0, 0]
    ros = (
        f"image_width: 400\nimage_height: 300\ncamera_name: 相机\ncamera_matrix:\n  rows: 3\n  cols: 3\n"
        f"  data: {matrix.ravel().tolist()}\ndistortion_model: plumb_bob\n"
        f"distortion_coefficients:\n  data: {distortion}\n"
    )
    Path("ros.yaml").write_text(ros, "utf-8")
    Path("windows.yaml").write_text(ros, "utf-8-sig", newline="\r\n")
    Path("plain.json").write_text(json.dumps({"camera_matrix": matrix.tolist(), "dist_coefs": [distortion]}))
    np.savez("tutorial.npz", mtx=matrix, dist=distortion, rvecs=np.ones((9, 3)))
    (camera,) = read_cameras([Path(name)])
    assert camera.project(place(0))[0] == pytest.approx(EYES[0].pixel(place(0)))


def test_a_calibration_follows_a_resized_clip_but_not_a_cropped_one():
    (camera,) = read_cameras([saved("a.yml", camera_matrix=EYES[0].matrix, image_width=400, image_height=300)])
    assert camera.for_clip("a", 800, 600).matrix[:2].ravel() == pytest.approx([920, 0, 399.5, 0, 920, 299.5])
    with pytest.raises(unrote.UnroteError, match="calibrated at 400×300"):
        camera.for_clip("a", 800, 450)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", "is not a calibration|no camera matrix"),
        ("a,b\n1,2\n", "is not a calibration"),
        ('{"K": ' + "[" * 100_000, "is not a calibration"),
        ("focal: 3\n", "no camera matrix"),
        ("K: [1, 2, 3]\n", "must have the rows"),
        ("K: [9, 0, 1, 0, 9, 1, 0, 0, 1]\nD: [1, 2]\n", "4, 5, 8, 12 or 14"),
        ('K: [9, 0, 1, 0, 9, 1, 0, 0, 1]\nD: ["0.1", 0.2, 0, 0, 0]\n', "text in quotes"),
        ("K: [9, 0, 1, 0, 9, 1, 0, 0, 1]\nRadialDistortion: [0.1, 0.2]\n", "has 'RadialDistortion'"),
        ("K: [9, 0, 1, 0, 9, 1, 0, 0, 1]\nD1: [0.1, 0, 0, 0]\n", "camera 1, but no matrix"),
        ("K: [9, 0, 1, 0, 9, 1, 0, 0, 1]\nT: [1, 0, 0]\nquaternion: [0, 1, 0, 0]\n", "no rotation"),
        ("K: [9, 0, 1, 0, 9, 1, 0, 0, 1]\nfisheye_model: 1\n", "fisheye"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_calibration_is_named(text, error):
    Path("bad.yml").write_text(text)
    with pytest.raises(unrote.UnroteError, match=error):
        read_cameras([Path("bad.yml")])
