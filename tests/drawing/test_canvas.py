import io
import subprocess
import sys
from random import Random

import pytest
from PIL import Image, ImageChops, ImageColor

from mailgame.drawing import BLUE, RED, Canvas, Colour, seat_style, stack, text_width
from mailgame.drawing.inks import LEVELS
from mailgame.drawing.palette import HUES


def seen(canvas):
    return Image.open(io.BytesIO(canvas.png())).convert("RGB")


def at(canvas, x, y):
    return "#{:02x}{:02x}{:02x}".format(*seen(canvas).getpixel((int(x * 2), int(y * 2))))


def inked(canvas):
    """The bounds of what was drawn, in CSS pixels."""
    image = seen(canvas)
    bounds = ImageChops.difference(image, Image.new("RGB", image.size, Colour.CARD)).getbbox()
    return bounds and tuple(edge / 2 for edge in bounds)


def contrast(one, other):
    def luminance(colour):
        red, green, blue = (((value / 255 + 0.055) / 1.055) ** 2.4 for value in ImageColor.getrgb(colour))
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    dim, bright = sorted((luminance(one), luminance(other)))
    return (bright + 0.05) / (dim + 0.05)


def test_a_picture_is_an_opaque_palette_png_at_twice_its_size():
    png = Canvas(100, 40).png()
    Image.open(io.BytesIO(png)).verify()
    image = Image.open(io.BytesIO(png))
    assert (image.mode, image.size, image.has_transparency_data) == ("P", (200, 80), False)


@pytest.mark.parametrize("colour", Colour)
def test_every_colour_comes_out_exactly(colour):
    canvas = Canvas(20, 20, Colour.INK)
    canvas.circle(10, 10, 8, fill=colour)
    assert at(canvas, 10, 10) == colour


def test_a_box_has_round_corners_and_its_outline_inside():
    canvas = Canvas(60, 60)
    canvas.box(10, 20, 40, 30, fill=BLUE.tint, outline=BLUE.dark, stroke=2, radius=8)
    assert inked(canvas) == (10, 20, 50, 50)
    assert [at(canvas, 10, 20), at(canvas, 11, 35), at(canvas, 13, 35)] == [Colour.CARD, BLUE.dark, BLUE.tint]


def test_a_large_box_has_the_same_corners_as_a_small_one():
    def corners(side):
        canvas = Canvas(side, side, RED.tint)
        canvas.box(0, 0, side, side, fill=BLUE.tint, outline=BLUE.dark, stroke=1.5, radius=8)
        return [seen(canvas).rotate(angle).crop((0, 0, 20, 20)).tobytes() for angle in (0, 90, 180, 270)]

    assert corners(100) == corners(24)


def test_an_edge_blends_with_whatever_is_under_it():
    canvas = Canvas(40, 40, RED.tint)
    canvas.line(3, 5, 37, 30, RED.dark, stroke=3)
    greens = sorted(green for _, (_, green, _) in seen(canvas).getcolors())
    assert len(greens) == LEVELS + 1
    assert (greens[0], greens[-1]) == (ImageColor.getrgb(RED.dark)[1], ImageColor.getrgb(RED.tint)[1])


def test_a_dashed_line_has_gaps_and_reaches_both_ends():
    canvas = Canvas(70, 20)
    canvas.line(10, 10, 60, 10, dash=10)
    assert [at(canvas, x, 10) == Colour.INK for x in (15, 25, 35, 45, 55)] == [True, False, True, False, True]


@pytest.mark.parametrize("dx, dy", [(-30, 0), (30, 0), (0, -30), (0, 30), (-200, -200), (200, 200)])
def test_what_falls_outside_is_cut_off_and_never_wraps_round(dx, dy):
    def draw(canvas, x, y):
        canvas.paste(Canvas(50, 50, Colour.WELL), x - 25, y - 25)
        canvas.box(x - 20, y - 20, 40, 40, fill=BLUE.tint, outline=BLUE.dark, radius=9)
        canvas.token(x, y, 12, 2, label="A")
        return seen(canvas)

    whole = draw(Canvas(180, 180), 90 + dx, 90 + dy)
    assert draw(Canvas(60, 60), 30 + dx, 30 + dy).tobytes() == whole.crop((120, 120, 240, 240)).tobytes()


def test_the_palette_needs_no_pillow_and_a_picture_no_numpy():
    script = (
        "import sys, mailgame.drawing as d; assert 'PIL' not in sys.modules;"
        "c = d.Canvas(9, 9); c.token(4, 4, 3, 1, label='A'); c.png(); assert 'numpy' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_drawing_on_a_copy_leaves_the_background_alone():
    background = Canvas(20, 20)
    background.copy().circle(10, 10, 5, fill=Colour.INK)
    assert inked(background) is None


@pytest.mark.parametrize("anchor, across, down", [("lt", 0, 0), ("mm", 0.5, 0.5), ("rs", 1, 1)])
def test_text_hangs_on_its_anchor(anchor, across, down):
    canvas = Canvas(100, 60)
    canvas.text(50, 30, "HEN", anchor=anchor)
    left, top, right, bottom = inked(canvas)
    assert (left + (right - left) * across, top + (bottom - top) * down) == pytest.approx((50, 30), abs=1.5)


def written(text, **options):
    canvas = Canvas(200, 30)
    canvas.text(0, 15, text, anchor="lm", **options)
    return canvas


def test_a_long_name_is_cut_to_fit():
    assert 50 < inked(written("Wolfeschlegelsteinhausen", max_width=70))[2] <= 70


@pytest.mark.parametrize("name", ["Zoë", "Łukasz", "Nguyễn", "Дмитрий", "Σοφία"])
def test_every_letter_of_an_accented_name_is_drawn(name):
    assert all(text_width(letter) > 0 for letter in name)


def test_a_name_that_the_font_lacks_is_never_a_row_of_boxes():
    assert written("李明", fallback="Player 2").png() == written("Player 2").png()
    assert written("Zoe\u0308 🎲").png() == written("Zoë").png()


def test_seats_differ_without_colour():
    shapes = set()
    for seat in range(6):
        canvas = Canvas(40, 40)
        canvas.token(20, 20, 12, seat, fill=Colour.INK)
        shapes.add(canvas.png())
    assert len(shapes) == 6
    assert len({seat_style(seat) for seat in range(40)}) == 40


@pytest.mark.parametrize("hue", HUES, ids=lambda hue: hue.dark.name)
def test_text_reads_on_every_hue(hue):
    pairs = [(hue.dark, Colour.CARD), (hue.dark, hue.tint), (Colour.WHITE, hue.dark), (Colour.INK, hue.bright)]
    assert min(contrast(*pair) for pair in pairs) >= 4.5


def test_stacked_strips_are_one_sound_picture():
    rng, whole, strips = Random(0), Canvas(320, 300), []
    for top, height in ((0, 1), (1, 149), (150, 100), (250, 50)):
        part = Canvas(320, height + 10)
        for _ in range(30):
            part.circle(rng.uniform(0, 320), rng.uniform(0, height), 20, fill=rng.choice(list(Colour)))
        strips.append(part.strip(10))
        below = Canvas(320, height)
        below.paste(part, 0, -10)
        whole.paste(below, 0, top)
    png = stack(strips)
    assert Image.open(io.BytesIO(png)).convert("RGB").tobytes() == seen(whole).tobytes()
    with pytest.raises(ValueError, match="equally wide"):
        stack([*strips, Canvas(100, 10).strip()])
