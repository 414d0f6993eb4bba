"""The simulation's event loop. Ball 0 is the white; `slots[i]` is ball i's index in the results."""

import math

from snookerlab.physics.kernel.boundary import (
    cushion_distance,
    is_down,
    is_on_the_lip,
    plan_own_event,
)
from snookerlab.physics.kernel.cluster import squeeze
from snookerlab.physics.kernel.contacts import leave_cushion, meet_ball
from snookerlab.physics.kernel.jit import compiled, folded
from snookerlab.physics.kernel.motion import advance, end_phase, place
from snookerlab.physics.kernel.neighbours import clear_boxes, copy_box, first_of
from snookerlab.physics.kernel.rebound import enter, leave, rebound
from snookerlab.physics.kernel.records import (
    BALL,
    BEND,
    CHECK,
    CUSHION,
    DRIFTING,
    FIRST_CONTACT,
    JAW,
    NEVER,
    POCKET,
    POTTED,
    RESTING,
    ROLL,
    STOP,
    STRIKE,
    Record,
)
from snookerlab.physics.kernel.strike import strike
from snookerlab.physics.kernel.summary import (
    A_BOUNCE,
    begin_summary,
    note_contact,
    note_cushion,
    note_first_impact,
    pot_has_failed,
    write_log,
)
from snookerlab.physics.kernel.timing import CLOSING, TOUCHING, approach, plan_meeting
from snookerlab.physics.kernel.together import meet_together

# The engine returns to Python after this many events (about 0.1 s), so that Ctrl-C works.
EVENTS_AT_A_STRETCH = 300_000


@compiled
def _pot(ball: Record) -> None:
    ball.phase, ball.pocket = POTTED, ball.target
    # With its bounding box at infinity, no other ball is tested against it.
    ball.due = ball.horizon = ball.left = NEVER


@compiled
def _own_event(ball: Record, table: Record, lane: Record) -> tuple[int, int, float]:
    """Carry out a ball's planned event, and return (event, cushion or pocket index, speed).

    A cushion impact is not applied here. Its details are stored in `lane`, the shot's working
    state, for the caller to apply.
    """
    if ball.event == ROLL:
        event = BEND if ball.phase == DRIFTING else ROLL
        end_phase(ball, table)
        return STOP if ball.phase == RESTING else event, -1, 0.0
    if ball.event == CUSHION:
        distance, nx, ny, pocket = cushion_distance(table.cushions[ball.target], ball.x, ball.y)
        closing = -(ball.vx * nx + ball.vy * ny)
        if distance - table.radius < TOUCHING and closing > CLOSING:
            lane.nx, lane.ny, lane.closing, lane.pocket = nx, ny, closing, pocket
            return CUSHION, ball.target, closing
    elif ball.event == POCKET and is_down(ball, table.pockets[ball.target]):
        _pot(ball)
        return POCKET, ball.pocket, math.sqrt(ball.vx * ball.vx + ball.vy * ball.vy)
    return CHECK, -1, 0.0


@compiled
def _after_rebound(
    ball: Record, slot: int, table: Record, lane: Record, summary: Record, log: Record
) -> None:
    pocket, closing = lane.pocket, lane.closing
    note_cushion(summary, slot, ball.target, pocket, closing)
    leave_cushion(ball, table, lane.nx, lane.ny)
    # A jaw drives the ball down onto the slate, so a drop into the pocket starts over.
    if pocket >= 0 and closing > A_BOUNCE and is_on_the_lip(ball, table, table.pockets[pocket]):
        ball.drop_time = NEVER
    event, party = (JAW, pocket) if pocket >= 0 else (CUSHION, ball.target)
    lane.rows = write_log(log, lane.rows, ball, slot, event, party, closing)


@compiled
def _soonest(balls: Record, planned: int) -> tuple[int, float]:
    index, now = 0, NEVER
    while planned:
        j, planned = first_of(planned), planned & planned - 1
        if balls[j].due < now:
            index, now = j, balls[j].due
    return index, now


@folded
def _play(
    lane: Record,
    balls: Record,
    cluster: Record,
    slots: Record,
    table: Record,
    question: Record,
    summary: Record,
    log: Record,
    event_limit: int,
) -> bool:
    """Run one shot's events until a ball reaches a cushion (True) or the shot ends (False)."""
    now, changed, replan = balls[lane.ball].t, 1, cluster.changed
    replan[0] = lane.ball
    while summary.events < event_limit:
        for n in range(changed):
            plan_own_event(balls[replan[n]], table)
            copy_box(lane, replan[n], balls[replan[n]])
        # If no ball changed, an expected collision did not happen: find that ball's next one.
        for n in range(max(changed, 1)):
            if balls[replan[n]].phase != POTTED:
                plan_meeting(lane, balls, replan[n], table, now)
            lane.planned &= ~(1 << replan[n])
            lane.planned |= (balls[replan[n]].due < NEVER) << replan[n]
        index, now = _soonest(balls, lane.planned)
        if now == NEVER:
            summary.ok = True
            return False
        if question.slot > 0 and pot_has_failed(summary, question):
            break
        summary.events += 1
        ball, partner = balls[index], balls[index].partner
        replan[0], changed = index, 0
        if partner < 0:
            advance(ball, table, now)
            ball.turn += 1
            event, party, speed = _own_event(ball, table, lane)
            if event == CUSHION:
                lane.ball = index
                return True
            if event != CHECK:
                lane.rows = write_log(log, lane.rows, ball, slots[index], event, party, speed)
            changed = 0 if event == POCKET else 1
        elif balls[partner].turn == ball.partner_turn:
            other = balls[partner]
            distance, closing, nx, ny = approach(ball, other, now)
            if distance - 2.0 * table.radius < TOUCHING and closing > CLOSING:
                advance(ball, table, now)
                advance(other, table, now)
                note_contact(summary, balls, slots, table, index, partner, closing)
                if question.slot == FIRST_CONTACT:
                    note_first_impact(summary, balls[0], balls[index + partner], table)
                    break
                if squeeze(balls, index, partner, closing, table, cluster):
                    lane.rows, changed = meet_together(
                        balls, cluster, slots, table, summary, log, lane.rows
                    )
                    continue
                meet_ball(ball, other, table, nx, ny)
                for one, two in ((index, partner), (partner, index)):
                    balls[one].turn += 1
                    lane.rows = write_log(
                        log, lane.rows, balls[one], slots[one], BALL, slots[two], closing
                    )
                replan[0], replan[1], changed = partner, index, 2
    for j in range(len(balls)):
        # Skip balls that never moved; `turn` counts a ball's events.
        if balls[j].turn > 0 or j == 0:
            advance(balls[j], table, now)
    return False


@compiled
def _begin(
    lane: Record, balls: Record, start: Record, table: Record, stroke: Record, summary: Record
) -> bool:
    """Set the balls up, and strike the white if the stroke can be played."""
    playable = summary.ok
    begin_summary(summary)
    lane.ball = lane.rows = lane.planned = 0
    place(balls[0], stroke.x, stroke.y)
    for index in range(1, len(balls)):
        if balls[index].turn > 0 or lane.shot < 0:
            place(balls[index], start[index, 0], start[index, 1])
            copy_box(lane, index, balls[index])
    if playable:
        strike(balls[0], table, stroke, stroke.aim)
    return playable


@compiled
def _finish(balls: Record, slots: Record, final: Record, pockets: Record) -> None:
    for index in range(len(balls)):
        ball, slot = balls[index], slots[index]
        pockets[slot] = ball.pocket
        final[slot, 0] = math.nan if ball.phase == POTTED else ball.x
        final[slot, 1] = math.nan if ball.phase == POTTED else ball.y


@folded
def play_all(arguments: tuple[Record, ...]) -> int:
    """Play each stroke whose summary has `ok` set, all from one position, and fill in the results.

    Returns how many strokes were done; the caller calls again for the rest. The event log makes
    sense only for a single stroke.
    """
    tables, start, slots, questions, strokes, event_limit, lanes, sets = arguments[:8]
    waits, clusters, final, pockets, summaries, log = arguments[8:]
    table, waiting, question, cluster = tables[0], waits[0], questions[0], clusters[0]
    for lane in lanes:
        lane.shot = lane.ball = -1
        clear_boxes(lane)
    begun = events = 0
    busy = True
    while busy:
        busy = False
        for n in range(len(lanes)):
            lane, balls = lanes[n], sets[n]
            live = lane.ball >= 0
            if live:
                ball = balls[lane.ball]
                leave(waiting, n, ball, lane.nx, lane.ny)
                _after_rebound(ball, slots[lane.ball], table, lane, summaries[lane.shot], log)
            while live or (begun < len(strokes) and events <= EVENTS_AT_A_STRETCH):
                if not live:
                    live = _begin(lane, balls, start, table, strokes[begun], summaries[begun])
                    lane.shot, begun = begun, begun + 1
                    lane.rows = write_log(log, lane.rows, balls[0], slots[0], STRIKE, -1, 0.0)
                summary = summaries[lane.shot]
                if live and _play(
                    lane, balls, cluster, slots, table, question, summary, log, event_limit
                ):
                    enter(waiting, n, balls[lane.ball], table, lane.nx, lane.ny)
                    busy = True
                    break
                _finish(balls, slots, final[lane.shot], pockets[lane.shot])
                live, lane.ball, events = False, -1, events + summary.events
        rebound(waiting, len(lanes), table)
    return begun
