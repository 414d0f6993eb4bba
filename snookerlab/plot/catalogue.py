"""Which function draws which kind of result, and at what size."""

from collections.abc import Callable
from typing import Any, NamedTuple

import snookerlab as sl
from snookerlab.analysis.ranking import Offer
from snookerlab.plot import (
    advice,
    changes,
    charts,
    diagrams,
    fans,
    figures,
    films,
    frames,
    heatmaps,
    jaws,
    paths,
    plans,
    pocket_maps,
    pocket_studies,
    pot_maps,
    practice,
    quizzes,
    rankings,
    readings,
    reviews,
    routines,
    table,
    tasks,
)
from snookerlab.plot.layout import Inches
from snookerlab.plot.table import TABLE_SIZE


class Drawing(NamedTuple):
    draw: Callable[..., Any]
    size: Inches | Callable[[Any], Inches]

    def size_for(self, result: object) -> Inches:
        return self.size(result) if callable(self.size) else self.size


# For each type of result, the function `draw(result, ax, theme)` for its main picture, and its
# size.
PICTURES: dict[type, Drawing] = {
    sl.Advice: Drawing(advice.draw_advice, TABLE_SIZE),
    sl.Batch: Drawing(paths.draw_batch, TABLE_SIZE),
    sl.BreakPlan: Drawing(rankings.draw_ranking, TABLE_SIZE),
    sl.Chance: Drawing(paths.draw_chance, TABLE_SIZE),
    sl.Change: Drawing(changes.draw_change, (5.4, 6.0)),
    sl.CutMap: Drawing(pot_maps.draw_cut_map, (7.6, 4.4)),
    sl.DifferenceMap: Drawing(heatmaps.draw_difference, heatmaps.size_of),
    sl.Drill: Drawing(tasks.draw_drill, TABLE_SIZE),
    sl.FaultStudy: Drawing(changes.draw_faults, TABLE_SIZE),
    sl.Figures: Drawing(figures.draw_figures, figures.size_of),
    sl.Film: Drawing(films.draw_film, TABLE_SIZE),
    sl.FilmedStroke: Drawing(films.draw_stroke, TABLE_SIZE),
    sl.FinishMap: Drawing(heatmaps.draw_finish_map, heatmaps.size_of),
    sl.Fit: Drawing(practice.draw_fit, (7.5, 2.8)),
    sl.Frame: Drawing(frames.draw_scores, (7.0, 3.6)),
    sl.Game: Drawing(reviews.draw_game, TABLE_SIZE),
    sl.InOffMap: Drawing(heatmaps.draw_in_off_map, heatmaps.size_of),
    sl.Judgement: Drawing(frames.draw_judgement, (6.0, 2.8)),
    sl.LegalityMap: Drawing(frames.draw_legality, (7.6, 4.4)),
    sl.Log: Drawing(practice.draw_log, (7.5, 3.2)),
    sl.Match: Drawing(frames.draw_score_card, (6.6, 2.6)),
    sl.Moment: Drawing(reviews.draw_moment, TABLE_SIZE),
    Offer: Drawing(rankings.draw_offer, TABLE_SIZE),
    sl.PathFan: Drawing(fans.draw_fan, TABLE_SIZE),
    sl.PenaltyStudy: Drawing(frames.draw_penalties, (7.0, 3.2)),
    sl.Player: Drawing(charts.draw_player, (5.6, 2.6)),
    sl.PocketFit: Drawing(pocket_studies.draw_causes, (6.0, 3.0)),
    sl.PocketMap: Drawing(pocket_maps.draw_pocket_map, (6.0, 4.4)),
    sl.PocketSizes: Drawing(jaws.draw_sizes, jaws.size_of),
    sl.Position: Drawing(table.draw_position, TABLE_SIZE),
    sl.PositionMap: Drawing(heatmaps.draw_position_map, heatmaps.size_of),
    sl.PotMap: Drawing(pot_maps.draw_pot_map, (6.6, 4.4)),
    sl.PracticePlan: Drawing(plans.draw_plan, plans.size_of),
    sl.Prediction: Drawing(practice.draw_fit, (7.5, 2.8)),
    sl.Progress: Drawing(practice.draw_progress, (6.5, 3.2)),
    sl.Quiz: Drawing(quizzes.draw_quiz, (6.6, 5.0)),
    sl.Ranking: Drawing(rankings.draw_ranking, TABLE_SIZE),
    sl.Reading: Drawing(readings.draw_reading, readings.size_of),
    sl.Result: Drawing(paths.draw_result, TABLE_SIZE),
    sl.Review: Drawing(reviews.draw_review, (8.0, 3.0)),
    sl.RouteComparison: Drawing(rankings.draw_comparison, TABLE_SIZE),
    sl.Routine: Drawing(routines.draw_routine, TABLE_SIZE),
    sl.ScatterMap: Drawing(heatmaps.draw_scatter_map, heatmaps.size_of),
    sl.Shot: Drawing(diagrams.draw_tip, (3.2, 2.4)),
    sl.SideComparison: Drawing(fans.draw_sides, TABLE_SIZE),
    sl.StrokeComparison: Drawing(changes.draw_on_two_tables, (5.8, 6.0)),
    sl.Suggestion: Drawing(advice.draw_suggestion, TABLE_SIZE),
    sl.Table: Drawing(table.draw_table, TABLE_SIZE),
    sl.TableComparison: Drawing(pocket_studies.draw_comparison, (7.0, 4.4)),
    sl.Task: Drawing(tasks.draw_task, TABLE_SIZE),
    sl.Tolerance: Drawing(pocket_studies.draw_tolerance, (7.4, 4.2)),
    sl.Validation: Drawing(charts.draw_validation, (7.0, 3.4)),
    sl.WinChance: Drawing(advice.draw_win_chance, (6.4, 3.2)),
}

# For the results with several pictures, the function `draw(result, figure, theme)` that draws all.
PAGES: dict[type, Drawing] = {
    sl.Advice: Drawing(advice.advice_page, (9.0, 7.6)),
    sl.BreakPlan: Drawing(rankings.ranking_page, rankings.size_of),
    sl.Change: Drawing(changes.change_page, (7.4, 5.6)),
    sl.FaultStudy: Drawing(changes.faults_page, (8.6, 5.8)),
    sl.Figures: Drawing(figures.figures_page, figures.size_of),
    sl.Film: Drawing(films.film_page, films.film_size),
    sl.FilmedStroke: Drawing(films.stroke_page, films.stroke_size),
    sl.Frame: Drawing(frames.frame_page, (8.0, 5.0)),
    sl.LegalityMap: Drawing(frames.legality_page, (10.6, 5.4)),
    sl.Match: Drawing(frames.match_page, (6.6, 2.6)),
    sl.Moment: Drawing(reviews.moment_page, (7.8, 6.6)),
    Offer: Drawing(rankings.offer_page, (8.6, 6.4)),
    sl.PathFan: Drawing(fans.fan_page, (8.6, 6.4)),
    sl.PenaltyStudy: Drawing(frames.penalty_page, (8.8, 4.8)),
    sl.PocketFit: Drawing(pocket_studies.fit_page, (9.0, 6.0)),
    sl.PocketMap: Drawing(pocket_maps.pocket_page, (11.0, 4.4)),
    sl.PotMap: Drawing(pot_maps.pot_map_page, (10.4, 5.6)),
    sl.Progress: Drawing(practice.progress_page, practice.size_of),
    sl.Quiz: Drawing(quizzes.quiz_page, quizzes.size_of),
    sl.Ranking: Drawing(rankings.ranking_page, rankings.size_of),
    sl.Reading: Drawing(readings.reading_page, readings.page_size_of),
    sl.Result: Drawing(paths.result_page, (8.6, 6.4)),
    sl.Review: Drawing(reviews.review_page, (8.6, 6.0)),
    sl.RouteComparison: Drawing(rankings.comparison_page, (8.4, 7.2)),
    sl.Routine: Drawing(routines.routine_page, (8.6, 6.4)),
    sl.SideComparison: Drawing(fans.sides_page, (8.6, 6.4)),
    sl.Suggestion: Drawing(advice.suggestion_page, advice.size_of),
    sl.TableComparison: Drawing(pocket_studies.comparison_page, pocket_studies.size_of),
    sl.Task: Drawing(tasks.task_page, (8.6, 6.0)),
    sl.Tolerance: Drawing(pocket_studies.tolerance_page, (9.6, 4.4)),
}


def listed_for(result: object, drawings: dict[type, Drawing]) -> Drawing | None:
    """The drawing listed for the result's class, or else for its nearest base class."""
    return next((drawings[kind] for kind in type(result).__mro__ if kind in drawings), None)
