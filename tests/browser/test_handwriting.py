import shutil
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from helpers import load_dataset
from helpers.data.examples import simulate_photo
from helpers.images.pen import rasterize
from tools.lab import NOTEBOOK, command, go_to_cell

SEVEN = [[(25, 20), (75, 20), (45, 85)]]
FOUR = [[(42, 15), (25, 58), (78, 58)], [(62, 18), (60, 88)]]


@pytest.fixture(scope="module")
def page(lab):
    with lab.open("12_your_handwriting.ipynb") as page:
        command(page, "notebook:run-all-cells")
        assert not (lab.folder.parent / "data").exists(), "Run All wrote a file"
        yield page


@pytest.fixture
def pad(page):
    """The pad's cell, with nothing drawn."""
    cell = go_to_cell(page, "explorer")
    cell.get_by_role("button", name="Clear").click()
    expect(cell).to_contain_text("Draw one character on the pad.")
    return cell


@pytest.fixture
def folder(lab):
    """Where the pad saves. Each test starts without it."""
    folder = lab.folder.parent / "data" / "my-handwriting"
    shutil.rmtree(folder, ignore_errors=True)
    return folder


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


def on_screen(pad, stroke):
    pad.locator("canvas").hover()
    box = pad.locator("canvas").bounding_box()
    return [
        (box["x"] + x * box["width"] / 100, box["y"] + y * box["height"] / 100) for x, y in stroke
    ]


def draw(pad, strokes):
    mouse = pad.page.mouse
    for stroke in strokes:
        first, *rest = on_screen(pad, stroke)
        mouse.move(*first)
        mouse.down()
        for point in rest:
            mouse.move(*point, steps=4)
        mouse.up()


def save(pad, label):
    pad.get_by_label("Label", exact=True).fill("")
    pad.get_by_label("Label", exact=True).press_sequentially(label)
    pad.get_by_role("button", name="Save").click()


def upload(page, path, content):
    path.write_bytes(content)
    cell = go_to_cell(page, "upload")
    with page.expect_file_chooser() as chooser:
        cell.get_by_role("button", name="Choose a photo").click()
    chooser.value.set_files(path)
    return cell


def test_a_drawn_digit_is_read_and_undo_takes_back_one_stroke(pad):
    draw(pad, SEVEN)
    expect(pad).to_contain_text("Read as 7.")
    pad.get_by_role("button", name="Undo").click()
    draw(pad, FOUR[::-1])
    expect(pad).to_contain_text("Read as 4.")
    pad.get_by_role("button", name="Undo").click()
    expect(pad).to_contain_text("Read as 1.")


def test_a_finger_draws_too(pad):
    browser = pad.page.context.new_cdp_session(pad.page)
    for at, (x, y) in enumerate(on_screen(pad, SEVEN[0])):
        touch = {"type": "touchMove" if at else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        browser.send("Input.dispatchTouchEvent", touch)
    browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(pad).to_contain_text("Read as 7.")


def test_a_pen_draws_too(pad):
    browser = pad.page.context.new_cdp_session(pad.page)
    start, corner, end = on_screen(pad, SEVEN[0])
    moves = [("Pressed", start), ("Moved", corner), ("Moved", end), ("Released", end)]
    for kind, (x, y) in moves:
        pen = {"pointerType": "pen", "button": "left", "buttons": int(kind != "Released")}
        browser.send("Input.dispatchMouseEvent", {"type": f"mouse{kind}", "x": x, "y": y} | pen)
    expect(pad).to_contain_text("Read as 7.")


def test_drawings_are_saved_under_their_labels_and_a_bad_label_loses_nothing(pad, folder):
    draw(pad, FOUR)
    save(pad, "../<b>4")
    expect(pad).to_contain_text("The label '../<b>4' can't name a folder")
    expect(pad).to_contain_text("Read as 4.")
    save(pad, "4")
    expect(pad).to_contain_text("Draw one character on the pad.")
    draw(pad, SEVEN)
    save(pad, "七")
    expect(pad.locator("output")).to_contain_text("七")

    saved = load_dataset(folder)
    assert saved.labels.tolist() == ["4", "七"]
    for image, strokes in zip(saved.images, (FOUR, SEVEN), strict=True):
        assert np.abs(image - rasterize(strokes).astype(int)).mean() < 4


@pytest.mark.parametrize("pause", [0, 700], ids=["fast", "slow"])
def test_a_double_click_saves_once_and_says_so(pad, folder, pause):
    draw(pad, SEVEN)
    pad.get_by_label("Label", exact=True).fill("7")
    pad.get_by_role("button", name="Save").hover()
    for _ in range(2):
        pad.page.mouse.down()
        pad.page.mouse.up()
        pad.page.wait_for_timeout(pause)
    expect(pad).to_contain_text("Draw one character on the pad.")
    expect(pad.locator("output")).to_contain_text("Saved as", timeout=2000)
    assert files_in(folder) == ["7", "7/0001.png"]


@pytest.mark.parametrize("mode", ["command", "edit"])
def test_enter_saves_unless_it_ends_an_input_methods_composition(pad, folder, mode):
    draw(pad, SEVEN)
    if mode == "edit":
        pad.locator(".cm-content").click()
    pad.get_by_label("Label", exact=True).click()
    pad.get_by_label("Label", exact=True).fill("")
    browser = pad.page.context.new_cdp_session(pad.page)
    browser.send("Input.imeSetComposition", {"text": "qi", "selectionStart": 2, "selectionEnd": 2})
    browser.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter"})
    browser.send("Input.insertText", {"text": "七"})
    pad.page.keyboard.press("Enter")
    expect(pad.locator("output")).to_contain_text("Saved as")
    assert files_in(folder) == ["七", "七/0001.png"]


def test_a_mistyped_label_is_taken_back_and_the_newer_drawing_is_kept(pad, folder):
    take_back = pad.get_by_role("button", name="Take back")
    draw(pad, SEVEN)
    save(pad, "77")
    expect(pad).to_contain_text("Draw one character on the pad.")
    draw(pad, FOUR)
    take_back.dblclick()
    expect(pad).to_contain_text("Read as 7.")
    expect(take_back).to_be_disabled()
    assert not folder.exists()

    pad.page.keyboard.type("7\n")  # the wrong label is selected, ready to be typed over
    expect(pad).to_contain_text("Read as 4.")
    pad.get_by_role("button", name="Save").click()  # a slow double click must not file it under 7
    save(pad, "4")
    expect(pad).to_contain_text("Draw one character on the pad.")
    assert files_in(folder) == ["4", "4/0001.png", "7", "7/0001.png"]
    for image, strokes in zip(load_dataset(folder).images, (FOUR, SEVEN), strict=True):
        assert np.abs(image - rasterize(strokes).astype(int)).mean() < 4


def test_a_busy_kernel_is_not_taken_for_a_dead_one(pad, folder):
    # One long call, during which no other Python thread can answer either.
    code = "import ctypes, sys; sys.platform == 'win32' or ctypes.PyDLL(None).sleep(4)"
    kernel = f"{NOTEBOOK}.sessionContext.session.kernel"
    pad.page.evaluate(f"code => {{ {kernel}.requestExecute({{code}}) }}", code)
    draw(pad, SEVEN)
    save(pad, "7")
    assert pad.get_by_role("alert").all_inner_texts() in ([], [""])
    expect(pad.locator("output")).to_contain_text("Saved as")
    assert files_in(folder) == ["7", "7/0001.png"]


def test_each_bad_file_is_named_beside_the_button_until_a_photo_is_read(page, tmp_path):
    def expect_error(cell, text):
        error = cell.get_by_text(text)
        expect(error).to_be_visible()
        expect(cell.locator("output")).to_be_empty()
        expect(cell.locator("img.widget-image")).to_be_hidden()
        button = cell.get_by_role("button", name="Choose a photo")
        assert abs(error.bounding_box()["y"] - button.bounding_box()["y"]) < 10

    for name, content in [("notes.png", b"words"), ("notes.png", b"words"), ("empty.png", b"")]:
        expect_error(upload(page, tmp_path / name, content), f"{name} is not an image")
    photo = tmp_path / "照片.jpg", simulate_photo(SEVEN)
    expect(upload(page, *photo)).to_contain_text("照片.jpg: Read as 7.")
    huge = upload(page, tmp_path / "film.png", bytes(200_000_001))
    (tmp_path / "film.png").unlink()
    expect_error(huge, "film.png was not read. It is over 200 MB.")
    page.evaluate("() => { File.prototype.arrayBuffer = () => Promise.reject(Error()) }")
    expect_error(upload(page, *photo), "照片.jpg was not read. The browser could not open it.")
    page.evaluate("delete File.prototype.arrayBuffer")

    cell = upload(page, *photo)
    expect(cell).to_contain_text("照片.jpg: Read as 7.")
    expect(cell).not_to_contain_text("film.png")
    expect(cell.locator("img.widget-image")).to_be_visible()


def test_a_photo_larger_than_one_jupyter_message_arrives(page, tmp_path):
    file = BytesIO()
    Image.open(BytesIO(simulate_photo(FOUR))).resize((4400, 3300)).save(file, "BMP")
    assert file.tell() > 14e6
    expect(upload(page, tmp_path / "big.bmp", file.getvalue())).to_contain_text(
        "big.bmp: Read as 4."
    )


def test_the_pad_and_the_upload_speak_chinese_in_the_chinese_lesson(lab, folder):
    with lab.open("zh/12_your_handwriting.ipynb") as page:
        command(page, "notebook:run-all-cells")
        pad = go_to_cell(page, "explorer")
        pad.get_by_role("button", name="清空").click()
        expect(pad).to_contain_text("请在手写板上写一个字。")
        draw(pad, SEVEN)
        expect(pad).to_contain_text("识别为“7”")
        pad.get_by_label("标签", exact=True).fill("7")
        pad.get_by_role("button", name="保存", exact=True).click()
        expect(pad.locator("output")).to_contain_text("已保存为")
        assert files_in(folder) == ["7", "7/0001.png"]
        expect(go_to_cell(page, "upload").get_by_role("button", name="选择照片")).to_be_visible()
