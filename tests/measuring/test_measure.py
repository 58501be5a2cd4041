"""`unrote measure` with one camera, against the laws by which its clips were painted."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest
from matplotlib import font_manager
from PIL import Image

import unrote
from tests.clips import frames_in
from tests.conftest import skip
from tests.measuring.painting import BLUE, ball, bouncing, brick, film, post, steady, tossed
from unrote.benchmarks.quantiphy.kinds import kind_named
from unrote.measuring.lettering import font_for, label

pytestmark = pytest.mark.slow

METRE = "rule=10,10,110,10=1"
BALL = "ball=155,40@12"


@pytest.fixture(scope="module")
def toss(tmp_path_factory):
    things = ball(tossed, 12), ball(steady((160, 140), (0, 0)), 15, BLUE)
    return film(*things, name=tmp_path_factory.mktemp("toss") / "抛球 1.mp4")


def values(clip, *asked, **options):
    return [each["value"] for each in unrote.measure(clip, ask=asked, **options)["quantities"]]


def test_the_command_prints_the_track_in_si_units(command, toss):
    done = command("measure", toss, "--scale", "10,10,110,10=100cm", "--track", "155,40@12", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    track = json.loads(done.stdout)["track"]
    assert [row["frame"] for row in track] == list(range(24))
    for row in track:
        assert (row["x_px"], row["y_px"]) == pytest.approx(tuple(tossed(row["t"])), abs=0.3)
        assert row["speed"] == pytest.approx(np.hypot(2.5, 8 * row["t"] - 4.2), rel=0.005)
        assert row["acceleration"] == pytest.approx(8, rel=0.01)
        assert row["speed_sd"] == pytest.approx(row["speed"] / 100, rel=0.2)


def test_the_command_states_uncertainties(command, toss):
    done = command("measure", toss, "--scale", METRE, "--track", BALL, "--ask", "speed at 0.5 s")
    seen, speed, covered, left_out = done.stdout.splitlines()
    assert seen == "ball: seen in 24 of 24 frames at 24 a second"
    assert speed.startswith("speed of the ball at 0.5s = 2.5")
    assert speed.endswith(" ± 0.025 m/s")
    assert covered.startswith("Each ± is one standard uncertainty")
    assert "leaves out perspective" in left_out


def test_every_kind_of_quantity(toss):
    path = np.linalg.norm(np.diff([tossed(t) for t in np.linspace(0.25, 0.75, 500)], axis=0), axis=1).sum() / 100
    truths = {
        "diameter of the ball": 0.24,
        "radius of the blue ball": 0.15,
        "distance between the ball and the blue ball at 0.5 s": np.hypot(0.05, 1),
        "displacement of the ball from 0.25 s to 0.75 s": np.hypot(1.25, 0.1),
        "distance travelled by the ball between 0.25 s and 0.75 s": path,
        "average speed of the ball from 250 ms to 750 ms": 2 * path,
        "What is the magnitude of the acceleration of the ball?": 8,
        "initial speed of the ball": np.hypot(2.5, 4.2),
        "ball 在 0.5 秒时的速率": np.hypot(2.5, 0.2),
        "length of the gap": 0.5,
    }
    found = values(toss, *truths, scale=METRE, track=[BALL, "blue ball=161,138"], span="gap=0,0,30,40")
    assert found == pytest.approx(list(truths.values()), rel=0.015)


@pytest.mark.parametrize(
    "prior",
    [
        "gravity = 8 m/s^2",
        "acceleration of the ball = 800 cm/s²",
        "ball diameter = 24cm",
        "speed of the ball at 0.525 s = 9 km/h",
        "length of the gap = 50 cm",
        "重力加速度为 8 m/s^2",
    ],
)
def test_any_prior_gives_the_scale(toss, prior):
    found = unrote.measure(toss, prior=prior, track=BALL, span="gap=0,0,30,40")
    assert found["metres_per_pixel"]["value"] == pytest.approx(0.01, rel=0.015)


def test_the_true_frame_rate_overrides_the_files(toss):
    assert values(toss, "acceleration", scale=METRE, track=BALL, fps=240) == pytest.approx([800], rel=0.01)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("metres", "fps"), [(1e-30, 1e-9), (1e30, 1e15)])
def test_the_extremes_of_scale_and_frame_rate_give_the_same_motion(toss, metres, fps):
    (found,) = values(toss, "acceleration", scale=f"10,10,110,10={metres}", track=BALL, fps=fps)
    assert found / metres / (fps / 24) ** 2 == pytest.approx(8, rel=0.01)


def test_the_times_of_a_high_speed_clip_are_named_in_full(toss):
    options = {"scale": METRE, "track": BALL, "fps": 240_000}
    (asked,) = unrote.measure(toss, ask="speed at 0.000025 s", **options)["quantities"]
    assert asked["name"] == "speed of the ball at 0.000025s"
    assert asked["value"] == pytest.approx(10_000 * np.hypot(2.5, 2.2), rel=0.01)
    proposed = unrote.measure(toss, **options)["quantities"][-1]
    assert proposed["name"] == "acceleration of the ball at 0.00005s"
    assert proposed["value"] == pytest.approx(8e8, rel=0.01)


def test_a_displacement_says_from_when_if_the_thing_comes_in_late():
    clip = film(ball(steady((-60, 90), (360, 0))))
    (found,) = unrote.measure(clip, scale=METRE, track="120,90@12", ask="displacement at 0.75 s")["quantities"]
    start, end = found["times"]
    assert found["name"] == f"displacement of the object from {start:.3g}s to 0.75s"
    assert found["value"] == pytest.approx(3.6 * (end - start), rel=0.02)


def test_a_depth_from_the_size_of_what_is_not_round_is_doubted():
    clip = film(brick(steady((60, 90), (200, 0))), frames=8)
    for times, is_doubted in (((0,), True), ((0, 0.29), False)):
        notes = [f"t={t}s, distance_brick_camera = 2 m" for t in times]
        found = unrote.measure(clip, track="brick=60,90", depth=notes, focal_length=400, ask="speed")
        assert any("Beyond its notes" in each for each in found["warnings"]) == is_doubted


def test_a_size_that_no_outline_gives_may_be_a_span(toss):
    options = {"track": BALL, "span": "screen=0,0,30,40", "prior": "diagonal of the screen = 50 cm"}
    assert values(toss, "diameter of the ball", **options) == pytest.approx([0.24], rel=0.015)


def test_gravity_is_taken_from_the_flights_of_a_bouncing_ball():
    found = unrote.measure(film(ball(bouncing)), prior="g = 9 m/s^2", track="30,25")
    assert found["metres_per_pixel"]["value"] == pytest.approx(0.01, rel=0.01)
    assert found["objects"][0]["breaks"] == pytest.approx([0.52], abs=0.005)


def test_a_fall_that_is_not_free_is_doubted():
    def lowered(t):
        return 60, 20 + 100 * t * t + 300 * max(t - 0.7, 0) ** 2

    options = {"clip": film(ball(lowered), frames=26), "track": "60,20"}
    assert "may not fall freely throughout" in unrote.measure(prior="g = 8 m/s^2", **options)["warnings"][0]
    found = unrote.measure(prior="gravity from 0.8 s to 1 s = 8 m/s^2", **options)
    assert (found["metres_per_pixel"]["value"], found["warnings"]) == (pytest.approx(0.01, rel=0.05), [])
    ramp = film(ball(lambda t: (100 + 130 * t * t, 20 + 200 * t * t)), frames=18)
    assert "leans by 33°" in unrote.measure(ramp, prior="g = 8 m/s^2", track="100,20")["warnings"][0]


def test_a_brief_fall_after_a_long_rest():
    clip = film(ball(lambda t: (40, 15 + 400 * np.clip(t - 9.8, 0, 0.35) ** 2)), frames=254, size=(120, 90))
    found = unrote.measure(clip, prior="g = 8 m/s^2", track="40,15")
    assert (found["metres_per_pixel"]["value"], found["warnings"]) == (pytest.approx(0.01, rel=0.05), [])


def test_the_size_of_what_is_not_round_wants_a_box():
    clip = film(brick(steady((60, 90), (200, 0)), (60, 30)))
    for mark, is_guess in (("60,90", True), ("28,73,92,108", False)):
        found = unrote.measure(clip, scale=METRE, track=mark, ask=["length", "height"])
        assert [each["value"] for each in found["quantities"]] == pytest.approx([0.6, 0.3], rel=0.04)
        assert any("A box is surer" in each for each in found["warnings"]) == is_guess


@pytest.mark.parametrize("known", [{"prior": "diameter of the ball = 20 cm"}, {"focal_length": 400}])
def test_depth_notes(known):
    place = steady((-0.5, 0.1, 2), (1.4, -0.2, 1))
    clip = film(ball(lambda t: 400 * place(t)[:2] / place(t)[2] + (159.5, 89.5), lambda t: 40 / place(t)[2]))
    notes = [f"t={t}s, distance_red_ball_camera = {np.linalg.norm(place(t)):.4f} m" for t in (0.25, 0.5, 0.75)]
    found = unrote.measure(clip, track="ball=60,110", depth=notes, ask="speed at 0.5 s", **known)
    assert found["focal_length_px"]["value"] == pytest.approx(400, rel=0.02)
    assert found["quantities"][0]["value"] == pytest.approx(np.sqrt(3), rel=0.02)
    for row in found["track"]:
        assert [row[each] for each in "xyz"] == pytest.approx(list(place(row["t"])), abs=0.05)


def test_what_spoils_a_measurement_is_said():
    clip = film(ball(steady((60, 90), (360, 0))), post(110, 150), pan=10)
    found = unrote.measure(clip, scale=METRE, track="60,90")
    camera, lost, hidden = found["warnings"]
    assert "The camera moves" in camera
    assert "is lost after frame 1" in lost
    assert "no sighting in frames 4" in hidden
    assert [row["x_px"] for row in found["track"] if not row["seen"]][:2] == pytest.approx([120, 135], abs=1)
    with pytest.raises(unrote.UnroteError, match=r"and not at 0\.95 s"):
        values(clip, "speed at 0.95 s", scale=METRE, track="60,90")


def test_a_correction_takes_up_a_lost_track():
    clip, options = film(ball(steady((20, 90), (280, 0))), post(70, 240)), {"scale": METRE, "track": "20,90"}
    assert unrote.measure(clip, **options)["track"][-1]["frame"] < 6
    track = unrote.measure(clip, correct="276,91@22", **options)["track"]
    assert [row["x_px"] for row in track] == pytest.approx([20 + 280 * frame / 24 for frame in range(24)], abs=3.5)
    with pytest.raises(unrote.UnroteError, match="must name one of the tracked things"):
        unrote.measure(clip, correct="other=276,91@22", **options)


def test_a_glimpse_of_something_alike_does_not_end_a_track():
    def path(t):
        return (60 + 200 * t, 120) if t < 0.85 else (-50, -50) if t < 0.95 else (200, 60)

    found = unrote.measure(film(ball(path)), scale=METRE, track="60,120")
    assert (found["track"][-1]["frame"], found["objects"][0]["breaks"]) == (20, [])


def test_a_name_is_drawn_in_its_own_script():
    if font_for("小球") == font_for("ball"):
        skip("no installed font has Chinese")
    assert not np.array_equal(label("小球", 13, BLUE), label("尺子", 13, BLUE))


def test_a_font_installed_after_matplotlib_listed_them_is_found(monkeypatch):
    newer = font_manager.findfont("STIXGeneral")
    usual = font_manager.FontEntry(str(font_for("ball")), "DejaVu Sans")
    monkeypatch.setattr(font_manager.fontManager, "ttflist", [usual])
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [str(newer)])
    assert font_for("\N{MATHEMATICAL SCRIPT CAPITAL A}") == Path(newer)


def test_a_folder_gets_files_and_questions_that_a_run_reads(toss, server):
    files = unrote.measure(toss, scale=METRE, track=BALL, out="set")["files"]
    table, figures, clip, track, plot = map(Path, files)
    assert Image.open(plot).width > 800
    assert len(frames_in(clip.read_bytes())) == len(track.read_text("utf-8").splitlines()) - 1 == 24
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    assert [float(row["ground_truth_posterior"]) for row in rows] == pytest.approx(
        [each["value"] for each in json.loads(figures.read_bytes())["quantities"]], rel=0.001
    )
    assert json.loads(rows[0]["provenance"])["track"] == [BALL]
    server.reply = lambda body: "Answer: 8"
    graded = list(server.run("set/questions.csv", max_frames=1).rows())
    assert [row["score"] for row in graded if "acceleration" in row["prompt"]] == [1]
    assert all("Known: length of the rule = 1 m" in row["prompt"] for row in graded)


def test_questions_add_up_and_are_never_doubled(toss):
    for asked in ("diameter", "speed at 0.5 s", "diameter"):
        unrote.measure(toss, scale=METRE, track=BALL, ask=asked, out="set")
    assert len(Path("set/questions.csv").read_text("utf-8").splitlines()) == 3
    with pytest.raises(unrote.UnroteError, match="another clip called"):
        unrote.measure(film(ball(tossed), name=toss.name, frames=13), scale=METRE, track=BALL, out="set")
    Path("set/questions.csv").write_text("mine")
    with pytest.raises(unrote.UnroteError, match="not as unrote wrote it"):
        unrote.measure(toss, scale=METRE, track=BALL, out="set")
    assert Path("set/questions.csv").read_text() == "mine"


def test_a_correction_replaces_questions_or_names_those_it_leaves(toss):
    options = {"clip": toss, "track": BALL, "out": "set"}
    for scale in ("rule=10,10,110,10=2", METRE):
        assert not unrote.measure(scale=scale, ask="diameter", **options)["warnings"]
    (row,) = csv.DictReader(Path("set/questions.csv").read_text("utf-8-sig").splitlines())
    assert row["ground_truth_prior"] == "length of the rule = 1 m"
    (warning,) = unrote.measure(scale=METRE, ask="speed at 0.05 s", fps=240, **options)["warnings"]
    assert row["id"] in warning


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_written_question_reads_back_as_the_same_quantity(toss, lang):
    options = {"scale": "10,10,110,10=1", "track": "小球＝155，40@12" if lang == "zh" else BALL, "lang": lang}
    unrote.measure(toss, out="set", **options)
    rows = list(csv.DictReader(Path("set/questions.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 5
    again = values(
        toss, *(row["question"] for row in rows), prior=rows[0]["ground_truth_prior"], track=options["track"]
    )
    assert again == pytest.approx([float(row["ground_truth_posterior"]) for row in rows], rel=0.002)


def test_a_magnitude_is_of_the_quantity_that_follows():
    assert kind_named("What is the magnitude of the displacement of the ball in m?", 0) == "displacement"


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"track": ()}, "Point at something"),
        ({"scale": None}, "Say what gives the scale"),
        ({"prior": "g = 9.8 m/s^2"}, "not both"),
        ({"track": "155@12"}, r"--track takes \[NAME=\]X,Y@FRAME"),
        ({"track": "nan,1@0"}, "--track takes"),
        ({"track": "=cmd()=1,1@0"}, "--track takes"),
        ({"track": "155,40@24"}, "Its frames run from 0 to 23"),
        ({"track": "400,40@0"}, "which is 320×180"),
        ({"track": [BALL, BALL]}, "must be marked once"),
        ({"scale": "10,10,10,10=1"}, "less than 2 pixels apart"),
        ({"scale": "10,10,110,10=0"}, "a length above 0"),
        ({"scale": "10,10,110,10=1e999"}, "a length above 0"),
        ({"scale": "10,10,110,10=3 s"}, "a length above 0"),
        ({"scale": "10,10,110,10=10²cm"}, "a length above 0"),
        ({"scale": "10,10,110,10=1e200"}, "--scale must be from 1e-30"),
        ({"fps": 1e99}, "--fps must be from 1e-09"),
        ({"scale": None, "depth": "ball = 3 m", "focal_length": 1e-320}, "--focal-length must be from"),
        ({"scale": "10,10,110,10"}, "--scale takes"),
        ({"ask": "colour of the ball"}, "names no size"),
        ({"ask": "speed at 7 s"}, "7 s is outside"),
        ({"ask": "speed", "track": [BALL, "161,138"]}, "does not say which"),
        ({"ask": "speed of the blue ball", "track": ["red ball=155,40@12"]}, "not marked"),
        ({"ask": "car speed at 0.2 s"}, "not marked"),
        ({"ask": "speed of car"}, "not marked"),
        ({"ask": "horizontal speed of the ball at 0.2 s"}, "because of 'horizontal'"),
        ({"ask": "maximum height of the ball"}, "because of 'maximum'"),
        ({"ask": "ball 的水平速度"}, "because of '水平'"),
        ({"ask": "height of the ball at 0.5 s"}, "may mean its place"),
        ({"ask": "speed at frame 3"}, "cannot be read"),
        ({"scale": None, "prior": "gravity from frame 3 to frame 8 = 8 m/s^2"}, "cannot be read"),
        ({"scale": None, "prior": "circumference of the ball = 75 cm"}, "gives no circumference"),
        ({"scale": None, "prior": "ball 的周长为 75 cm"}, "gives no 周长"),
        ({"ask": "thickness of the ball"}, "gives no thickness"),
        ({"ask": "speed at 0,2 s"}, "cannot be read"),
        ({"ask": "speed from 0,2 s to 0.8 s"}, "cannot be read"),
        ({"ask": "speed at -0.5 s"}, "cannot be read"),
        ({"ask": "speed just before the bounce"}, "cannot be read"),
        ({"ask": "ball 落地时的速度"}, "cannot be read"),
        ({"ask": "speed at 0.2 s and 0.8 s"}, "several times"),
        ({"ask": "speed at 1.05 s"}, "1.05 s is outside"),
        ({"scale": None, "prior": "length of the rule = 1 m", "track": "155,40@12", "span": "0,0,9,9"}, "which of"),
        ({"track": [BALL, "Ball=161,138"]}, "must be marked once"),
        ({"depth": ["t=0s, ball = 2 m", "t=5s, ball = 3 m"]}, "is at 5 s"),
        ({"depth": ["t=0s, ball = 2 m", "t=0s, ball = 3 m"]}, "two distances at once"),
        ({"depth": ["football = 2 m", "basketball = 3 m"]}, "may be football or basketball"),
        ({"out": "plot.png"}, "or a folder"),
        ({"out": "a.csv", "track": (), "span": "0,0,9,9"}, "holds tracks"),
        ({"fps": 0}, "above 0"),
        ({"focal_length": 400}, "applies only with --depth"),
        ({"offset": 1}, "one --offset for each clip after the first"),
        ({"scale": None, "prior": "gravity = 9.8 m/s^2", "track": "161,138"}, "not seen to fall"),
    ],
)
def test_bad_input_is_named(toss, options, error):
    with pytest.raises(unrote.UnroteError, match=error):
        unrote.measure(toss, **{"scale": METRE, "track": BALL} | options)


@pytest.mark.parametrize("frames", [1, 2, 3])
@pytest.mark.parametrize("mark", ["30,150", "0,0", "319,179", "0,0,319,179"])
def test_the_shortest_clips_and_the_furthest_corners(frames, mark):
    found = unrote.measure(film(ball(tossed), frames=frames), scale=METRE, track=mark)
    json.dumps(found, allow_nan=False)
    assert (found["track"][0]["speed"] is None) == (len(found["track"]) == 1)
