import pytest

import snookerlab as sl


@pytest.mark.parametrize(
    "name", ["DrillLab", "GameTable", "JawLab", "Scoreboard", "ShotLab", "TableEditor"]
)
def test_a_widget_is_shown_live_and_as_a_picture(name):
    widget = getattr(sl, name)()
    shown = widget._repr_mimebundle_()
    data = shown[0] if isinstance(shown, tuple) else shown
    assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == widget.model_id
    assert data["image/png"].startswith("iVBOR")
    widget.close()
