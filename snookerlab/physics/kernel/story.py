"""What is remembered of a shot: a few counts for every one, and a full log on request."""

from snookerlab.physics.kernel.jit import compiled
from snookerlab.physics.kernel.records import POTTED, Record
from snookerlab.physics.kernel.timing import CLOSING, approach

AT_ONCE = 1e-7  # m; a ball this near, and closing, is struck at the same instant as the first
A_BOUNCE = 0.01  # m/s; a softer touch is part of a lasting contact, and is not counted
_MOST = 255


@compiled
def begin_story(story: Record) -> None:
    story.ok = False
    story.first_hit = story.first_jaws = -1
    story.rattles = 0
    story.first_hits = story.events = story.first_time = 0
    story.cushions_before = story.cushions_after = story.white_cushions = story.cannons = 0
    story.object_cushions = story.object_jaws = story.object_kisses = 0


@compiled
def note_white_contact(
    story: Record, balls: Record, slots: Record, table: Record, struck: int, closing: float
) -> None:
    """Call this just before the impact, while the white still has its approach."""
    if story.first_hit >= 0:
        if slots[struck] != story.first_hit and closing > A_BOUNCE and story.cannons < _MOST:
            story.cannons += 1
        return
    story.first_hit, story.first_time = slots[struck], balls[0].t
    story.first_hits = 1 << slots[struck]
    for index in range(1, len(balls)):
        ball = balls[index]
        if abs(ball.y - balls[0].y) < 3.0 * table.radius and ball.phase != POTTED:
            distance, speed, _nx, _ny = approach(balls[0], ball, balls[0].t)
            if distance < 2.0 * table.radius + AT_ONCE and speed > CLOSING:
                story.first_hits |= 1 << slots[index]


@compiled
def note_kiss(story: Record, one: int, other: int, closing: float) -> None:
    if (one == story.first_hit or other == story.first_hit) and closing > A_BOUNCE:
        story.object_kisses = min(story.object_kisses + 1, _MOST)


@compiled
def note_cushion(story: Record, slot: int, cushion: int, pocket: int, closing: float) -> None:
    if slot == story.first_hit:
        story.object_cushions |= 1 << cushion
        if pocket >= 0 and closing > A_BOUNCE and story.object_jaws < _MOST:
            story.object_jaws += 1
    elif slot == 0 and closing > A_BOUNCE:
        story.white_cushions |= 1 << cushion
        if pocket >= 0 and (story.first_jaws < 0 or story.first_jaws == pocket):
            story.first_jaws, story.rattles = pocket, min(story.rattles + 1, _MOST)
        if story.first_hit < 0:
            story.cushions_before = min(story.cushions_before + 1, _MOST)
        else:
            story.cushions_after = min(story.cushions_after + 1, _MOST)


@compiled
def pot_has_failed(story: Record, question: Record) -> bool:
    """Whether nothing that happens from now on could make it the pot that was asked about."""
    return (
        (story.first_hit >= 0 and story.first_hits != 1 << question.slot)
        or story.object_cushions & ~question.cushions != 0
        or story.object_kisses > question.kisses
        or story.cushions_before > question.cushions_before
    )


@compiled
def write_log(
    log: Record, rows: int, ball: Record, slot: int, event: int, other: int, impact: float
) -> int:
    """Add a row if there is room. The count goes on regardless, so the caller can make room."""
    if rows < len(log):
        row = log[rows]
        row.t, row.x, row.y, row.vx, row.vy = ball.t, ball.x, ball.y, ball.vx, ball.vy
        row.ax, row.ay, row.dwx, row.dwy = ball.ax, ball.ay, ball.dwx, ball.dwy
        row.wx, row.wy, row.wz = ball.wx, ball.wy, ball.wz
        row.ball, row.event, row.other, row.impact = slot, event, other, impact
    return rows + 1
