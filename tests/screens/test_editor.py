from fuzz_messages import SCREENSHOT, upload

from snookerlab.screens.editor import EditorScreen


def test_undo_keeps_a_picture_until_it_is_undone_itself_however_long_the_history(black):
    screen = EditorScreen(black)
    for step in range(250):
        screen.do_move("white", [0.5, 1 + step / 1000])
    screen.do_read(**upload(SCREENSHOT))
    screen.do_move("white", None)
    screen.do_undo()
    assert screen.state["tracing"]
    screen.do_undo()
    assert not screen.state["tracing"]
