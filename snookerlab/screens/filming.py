"""The shot lab with a film to step through. Its file comes in parts, and is deleted once read."""

from pathlib import Path
from tempfile import TemporaryDirectory

from snookerlab.common.documents import document
from snookerlab.common.errors import SnookerError, errors_named_after
from snookerlab.common.progress import silently
from snookerlab.common.workers import stop_if_abandoned
from snookerlab.model.names import COLOURS
from snookerlab.model.table import Table
from snookerlab.rules import record
from snookerlab.rules.frame import snapshots_of, start_of
from snookerlab.screens.kept_screen import Keeping
from snookerlab.screens.lab_state import LabState
from snookerlab.screens.lab_stroke import LinedUp
from snookerlab.screens.messages import Message, places
from snookerlab.screens.screen import download, uploaded_bytes
from snookerlab.screens.shot_lab import LabScreen
from snookerlab.screens.standing import A_COLOUR, Standing, lowest
from snookerlab.video.film import Film, stroke_at
from snookerlab.video.filmed_stroke import FilmedStroke, paths_of
from snookerlab.video.limits import check_size


class Upload:
    def __init__(self, name: str, size: int) -> None:
        check_size(size)
        self.name, self.size, self.received = name, size, 0
        self._folder = TemporaryDirectory(prefix="snookerlab-", ignore_cleanup_errors=True)
        self.path = Path(self._folder.name, "film")

    def expects(self, name: str, size: int, start: int) -> bool:
        return (name, size, start) == (self.name, self.size, self.received)

    def add(self, part: bytes) -> None:
        if self.received + len(part) > self.size:
            raise SnookerError("it was damaged on its way here. Choose it again.")
        with self.path.open("ab") as file:
            self.received += file.write(part)

    def delete(self) -> None:
        self._folder.cleanup()


def lined_up_as_filmed(stroke: FilmedStroke, like: LabState) -> LabState:
    """The lab with the stroke's balls and its fitted shot. The ball that it struck is on."""
    first = lowest(stroke.before)
    on = A_COLOUR if stroke.first_hit in COLOURS and stroke.first_hit != first else first
    state = like._replace(position=stroke.before, standing=Standing(on))
    if not stroke.shot:
        return state.with_a_stroke_offered()
    pot = (stroke.first_hit, stroke.pocket) if stroke.first_hit and stroke.pocket else None
    return state._replace(stroke=LinedUp(stroke.shot, pot))


def film_message(film: Film, index: int) -> Message:
    stroke = stroke_at(film, index)
    return {
        "count": len(film.strokes),
        "index": index,
        "summary": film.words,
        "words": stroke.words,
        "balls": places(stroke.before),
        "paths": {ball: path.round(3).tolist() for ball, path in paths_of(stroke).items()},
    }


class FilmLabScreen(LabScreen):
    COMMANDS = (*LabScreen.COMMANDS, "film_part", "film_stroke", "save_film", "drop_film")

    def __init__(self, state: LabState, keeping: Keeping | None = None) -> None:
        super().__init__(state, keeping)
        self.film: Film | None = None
        self._upload: Upload | None = None
        self.publish(film=None, filmProgress=None)

    def do_film_part(self, name: str, size: int, start: int, content: str) -> None:
        try:
            with errors_named_after(name):
                if start == 0:
                    self._stop_filming()
                    self._upload = Upload(name, size)
                if not (upload := self._upload) or not upload.expects(name, size, start):
                    raise SnookerError("it was stopped on its way here.")
                upload.add(uploaded_bytes(content))
        except Exception:
            self._stop_filming()
            raise
        self.publish(filmProgress=f"Sending the film: {upload.received / max(size, 1):.0%}")
        if upload.received == size:
            table = self._chosen_table()
            self.work("film", lambda: self._read_film(upload, table))

    def _read_film(self, upload: Upload, table: Table | None) -> None:
        from snookerlab.video.reader import read

        def show(share: float, unit: str) -> None:
            step = "Watching the film" if unit == "seconds" else "Measuring the strokes"
            self.deliver(filmProgress=f"{step}: {share:.0%}")

        try:
            with silently(show), errors_named_after(upload.name):
                film = read(upload.path, table, None)
            with self.changing():
                stop_if_abandoned()
                self.show_film(film)
                self.do_film_stroke(0)
                self._guessed = None if table else film.table
        finally:
            upload.delete()
            self.deliver(filmProgress=None)

    def _stop_filming(self) -> None:
        self.call_off("film")
        if self._upload:
            self._upload.delete()
        self._upload = None
        self.publish(filmProgress=None)

    def show_film(self, film: Film) -> None:
        """Offer the film's strokes, leaving the balls as they are."""
        with self.changing():
            self.publish(film=film_message(film, 0))
            self.film = film

    def _filmed(self) -> Film:
        if not self.film:
            raise SnookerError("There is no film now. Load one.")
        return self.film

    def do_film_stroke(self, index: int) -> None:
        film = self._filmed()
        self._begin_with(lined_up_as_filmed(stroke_at(film, index), self.lab))
        self._untouched = True
        self.publish(film=film_message(film, index))

    def do_save_film(self) -> Message:
        frame = self._filmed().frame()
        data = record.to_data(start_of(frame), snapshots_of(frame))
        return download("filmed-frame.toml", document("frame", data))

    def do_drop_film(self) -> None:
        """Stop a film that is on its way, or else close the one that is shown."""
        if not self.state["filmProgress"]:
            self.film = None
            self.publish(film=None)
        self._stop_filming()

    def close(self) -> None:
        self._stop_filming()
        super().close()
