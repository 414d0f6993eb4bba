"""The event loop. Ball 0 is the white; `slots` gives each ball's place in the results."""

import math

from snookerlab.physics.kernel.boundary import (
    cushion_distance,
    is_down,
    is_on_the_lip,
    plan_own_event,
)
from snookerlab.physics.kernel.cluster import squeeze
from snookerlab.physics.kernel.contacts import meet_ball, meet_cushion
from snookerlab.physics.kernel.jit import compiled
from snookerlab.physics.kernel.motion import advance, end_phase, place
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
    note_cut_and_throw,
    pot_has_failed,
    write_log,
)
from snookerlab.physics.kernel.timing import CLOSING, TOUCHING, approach, plan_meeting
from snookerlab.physics.kernel.together import meet_together

EVENTS_AT_A_STRETCH = 300_000  # about a tenth of a second, after which Ctrl-C can be heard


@compiled
def _pot(ball: Record) -> None:
    ball.phase, ball.pocket = POTTED, ball.target
    ball.due = ball.horizon = ball.left = NEVER  # a box out there meets no other


@compiled
def _own_event(ball: Record, slot: int, table: Record, summary: Record) -> tuple[int, int, float]:
    """Carry out what was planned for one ball. Gives the event, its other party and its speed."""
    if ball.event == ROLL:
        event = BEND if ball.phase == DRIFTING else ROLL
        end_phase(ball, table)
        return STOP if ball.phase == RESTING else event, -1, 0.0
    if ball.event == CUSHION:
        distance, nx, ny, pocket = cushion_distance(table.cushions[ball.target], ball.x, ball.y)
        closing = -(ball.vx * nx + ball.vy * ny)
        if distance - table.radius < TOUCHING and closing > CLOSING:
            note_cushion(summary, slot, ball.target, pocket, closing)
            meet_cushion(ball, table, nx, ny)
            # A jaw drives the ball down on to the slate, so a fall that had begun starts again.
            if (
                pocket >= 0
                and closing > A_BOUNCE
                and is_on_the_lip(ball, table, table.pockets[pocket])
            ):
                ball.drop_time = NEVER
            return (JAW, pocket, closing) if pocket >= 0 else (CUSHION, ball.target, closing)
    elif ball.event == POCKET and is_down(ball, table.pockets[ball.target]):
        _pot(ball)
        return POCKET, ball.pocket, math.sqrt(ball.vx * ball.vx + ball.vy * ball.vy)
    return CHECK, -1, 0.0


@compiled
def _play(
    balls: Record,
    cluster: Record,
    slots: Record,
    table: Record,
    question: Record,
    summary: Record,
    log: Record,
    event_limit: int,
) -> int:
    """Run a shot whose white has been struck until all is still. Gives the rows logged."""
    rows = write_log(log, 0, balls[0], slots[0], STRIKE, -1, 0.0)
    now, changed, replan = 0.0, 1, cluster.changed
    replan[0] = 0
    for count in range(event_limit):
        for n in range(changed):
            plan_own_event(balls[replan[n]], table)
        # With none changed, a ball's partner had been turned aside, and it needs only another.
        for n in range(max(changed, 1)):
            if balls[replan[n]].phase != POTTED:
                plan_meeting(balls, replan[n], table, now)
        index, now = 0, balls[0].due
        for j in range(1, len(balls)):
            if balls[j].due < now:
                index, now = j, balls[j].due
        summary.events = count
        if now == NEVER:
            summary.ok = True
            return rows
        if question.slot > 0 and pot_has_failed(summary, question):
            break
        ball, partner = balls[index], balls[index].partner
        replan[0], changed = index, 0
        if partner < 0:
            advance(ball, table, now)
            ball.turn += 1
            event, party, speed = _own_event(ball, slots[index], table, summary)
            if event != CHECK:
                rows = write_log(log, rows, ball, slots[index], event, party, speed)
            changed = 0 if event == POCKET else 1
        elif balls[partner].turn == ball.partner_turn:
            other = balls[partner]
            distance, closing, nx, ny = approach(ball, other, now)
            if distance - 2.0 * table.radius < TOUCHING and closing > CLOSING:
                advance(ball, table, now)
                advance(other, table, now)
                note_contact(summary, balls, slots, table, index, partner, closing)
                if question.slot == FIRST_CONTACT:
                    note_cut_and_throw(summary, balls[0], balls[index + partner], table)
                    break
                if squeeze(balls, index, partner, closing, table, cluster):
                    rows, changed = meet_together(balls, cluster, slots, table, summary, log, rows)
                    continue
                meet_ball(ball, other, table, nx, ny)
                for one, two in ((index, partner), (partner, index)):
                    balls[one].turn += 1
                    rows = write_log(log, rows, balls[one], slots[one], BALL, slots[two], closing)
                replan[0], replan[1], changed = partner, index, 2
    for j in range(len(balls)):
        advance(balls[j], table, now)
    return rows


@compiled
def play_all(
    tables: Record,
    start: Record,
    slots: Record,
    questions: Record,
    strokes: Record,
    event_limit: int,
    balls: Record,
    clusters: Record,
    final: Record,
    pockets: Record,
    summaries: Record,
    log: Record,
) -> tuple[int, int]:
    """Play each stroke whose story is marked ok, from the same start, and fill in the results.

    Gives the strokes done, which may not be all, and the rows of log that the last one needs.
    """
    table = tables[0]
    rows = events = 0
    for shot in range(len(strokes)):
        if events > EVENTS_AT_A_STRETCH:
            return shot, rows
        stroke, summary = strokes[shot], summaries[shot]
        playable = summary.ok
        begin_summary(summary)
        place(balls[0], stroke.x, stroke.y)
        for index in range(1, len(balls)):
            place(balls[index], start[index, 0], start[index, 1])
        if playable:
            strike(balls[0], table, stroke, stroke.aim)
            rows = _play(balls, clusters[0], slots, table, questions[0], summary, log, event_limit)
            events += summary.events
        for index in range(len(balls)):
            ball, slot = balls[index], slots[index]
            pockets[shot, slot] = ball.pocket
            final[shot, slot, 0] = math.nan if ball.phase == POTTED else ball.x
            final[shot, slot, 1] = math.nan if ball.phase == POTTED else ball.y
    return len(strokes), rows
