"""What the network is told of a position. A mirror image gives the same figures.

"The lowest balls" are the reds, or the lowest colour once they are gone. A ball's "ease" runs from
0, with no way into any pocket, to nearly 1 over a pocket; it does not depend on the white. Lengths
are in metres unless they are said to be shares. Figures that matter only with a pot on are
multiplied by its chance, and those that matter only without one fade out as it gets easy.
"""

import numpy as np

from snookerlab.physics.kernel.records import record_type

OF_THE_FRAME = (
    "standing",  # the log odds of winning after a usual safety, squashed to between -1 and 1
    "stake",  # how far an easy pot moves those log odds, beside leaving one
    "pot_gains",  # the log odds after the best pot, less those after a usual safety, over the stake
    "miss_costs",  # the same after a usual miss
    "foul_costs",  # the same after a usual foul
    "snooker_costs",  # the same when snookered
    "reds",  # the reds left, as a share of 15
    "some_reds",  # the reds left, counting up to 4
    "no_reds",  # 1 if the reds are gone
    "colours",  # the colours left, as a share of 6
    "last_ball",  # 1 if only one ball is left
    "on_a_colour",  # 1 if any colour may be played
    "free_ball",  # 1 with a free ball
    "sinuca",  # 1 under Sinuca rules
    "penalty_shot",  # 1 if a ball that is not on may be called
    "miss_rule",  # 1 if a miss may be called
    "needs_snookers",  # the snookers that the striker needs, counting up to 3
    "other_needs_snookers",  # the same for the opponent
    "skill",  # the striker's mean chance of a pot, with two balls placed at random
    "other_skill",  # the same for the opponent
    "touch",  # the logarithm of the striker's error of pace
    "pocket",  # the width of a corner pocket, in balls
    "cloth",  # the pace that this cloth needs, beside a club's
    "length",  # the table's length
)

OF_THE_LIE = (
    "prior",  # the chain's log odds given the best pot, less those after a usual safety
    "in_hand",  # 1 if the white is in hand; it is then put at the best of a few places in the D
    # The pots that are on.
    "best_pot",  # the chance of the best pot
    "sure_pot",  # the same to the eighth power, which tells a very easy pot from an easy one
    "any_pot",  # its square root, which tells a very hard pot from none
    "pot_worth",  # the same chance, times the ball's worth beside the best ball on
    "second_pot",  # the worth of the best pot on another ball
    "third_pot",  # the worth of the best pot on a third
    "cut",  # the sine of the best pot's cut
    "straight",  # 1 if it is dead straight, falling away over a few degrees
    "to_the_ball",  # from the white to that ball
    "to_the_pocket",  # from that ball to its pocket
    "middle_pocket",  # 1 if that is a middle pocket
    "hampered",  # how hampered the bridge is for it
    "points",  # that ball's points as a share of 7, times the chance of the pot
    "pot_up_the_table",  # that ball's distance from the baulk cushion, as a share of the length
    "white_goes_up",  # how directly a stun sends the white towards the top cushion
    "pot_not_on",  # the chance of the best pot on a ball that is not on
    "set",  # how well the white faces two reds that are lined up with a pocket, with no easy pot
    # Position on the ball after that, from a few natural strokes.
    "next_pot",  # the worth of the next pot after the best of those strokes
    "next_pot_again",  # the same after the second best
    "next_pot_usually",  # the mean over all of them
    "white_must_run",  # how far the white runs in the best
    "into_the_pack",  # how directly a stun or a roll sends the white at the pack
    "by_the_pack",  # how near the contact is to the pack
    # The white.
    "white_up_the_table",  # its distance from the baulk cushion, as a share of the length
    "white_aside",  # its distance from the centre line, as a share of half the width
    "white_on_a_cushion",  # 1 if it is frozen to a cushion, falling away over a few inches
    "white_near_a_cushion",  # the same, falling away over a foot
    "white_in_baulk",  # 1 on the baulk cushion, falling away to the baulk line and beyond
    "nearest_lowest",  # to the nearest of the lowest balls
    "close_to_lowest",  # 1 if it touches one, falling away over a few inches
    "below_the_lowest",  # how much nearer the baulk cushion it is than they are
    "close_to_cover",  # 1 if it touches any other ball, falling away over a foot
    "cover_in_line",  # the same, times how directly that ball lies towards the lowest
    # What can be hit.
    "hidden",  # the share of the plainest ball on that other balls hide
    "snookered",  # 1 if no part of any ball on can be hit directly
    "depth",  # the radians by which the plainest is then hidden
    "tight",  # the radians that the nearest ball in the way covers
    "in_view",  # the logarithm of 1 plus the number of balls on in view, counting parts
    "narrow_target",  # 1 with nothing to aim at, falling away as the widest range of aims grows
    "best_escape",  # the widest range of aims that hit off one cushion
    "escapes",  # all such ranges together
    "free_edges",  # the logarithm of 1 plus the thin contacts from which the white gets clean away
    "near_edge",  # 1 over 1 plus the distance to the nearest of them
    "edge_to_baulk",  # the same for those that send the white on towards baulk
    "hampered_safety",  # how hampered the bridge is for the plainest ball on
    # The lowest balls.
    "open_reds",  # their total ease, over 5
    "first_open",  # the ease of the easiest
    "third_open",  # that of the third easiest, or of the last if there are fewer
    "hardest",  # that of the hardest
    "mean_ease",  # their mean ease
    "open_by_the_black",  # the total ease of those beyond the pink spot
    "tied",  # the share of them with no way into a pocket
    "safe",  # the share of them close to a cushion
    "lowest_up_the_table",  # their mean distance from the baulk cushion, as a share of the length
    "lowest_aside",  # their mean distance from the centre line, as a share of half the width
    "in_baulk_half",  # how many are nearer the baulk cushion than the top, counting up to 2
    "spread",  # their root-mean-square distance from their centre
    "covered",  # how close they are, on average, to another ball
    "from_baulk",  # how easy the best pot on them would be from by the baulk cushion, from 0 to 1
    "from_the_top",  # the same from by the top cushion
    "pack",  # the reds within half a ball of another ball, as a share of 15
    "pack_up_the_table",  # their distance beyond the pink spot
    # The colours. One that has been potted for good counts as easy.
    "baulk_colours",  # the mean ease of the yellow, green and brown
    "blue",  # the blue's ease
    "pink",  # the pink's ease
    "black",  # the black's ease
    "black_pockets",  # the ease of the black into its second-best pocket
    "blue_moved",  # how far the blue is off its spot, from 0 to 1
    "pink_moved",  # the same for the pink
    "black_moved",  # the same for the black
    "black_on_a_cushion",  # 1 if it is frozen to one, falling away over a few inches
    "next_colour",  # the ease of the lowest colour that is not one of the lowest balls
    "to_clear",  # the total awkwardness of the colours that the striker needs in order to win
    "worst_to_clear",  # that of the most awkward of them
    "other_to_clear",  # the total for those that the opponent needs
    # Trouble costs more with the lowest balls open, so these are multiplied by how open they are.
    "hidden_risk",  # the share of the plainest ball on that is hidden
    "snookered_risk",  # 1 if no part of any can be hit
    "tight_risk",  # the radians that the nearest ball in the way covers
    "distance_risk",  # the distance to the nearest of them
)

NAMES = (*OF_THE_FRAME, *OF_THE_LIE)
INPUTS = np.dtype([(name, "f4") for name in NAMES])

# What one ball is to the striker. `on` and `then` are its worth as the ball to pot now and as the
# one after, from 0 to 1. `lowest` and `other` mark the lowest balls and those that are not on.
# `needed` and `other_needs` mark the colours without which each player cannot win.
ROLE = record_type("on then lowest other points needed other_needs")

# The chain's chances of winning after a usual safety, when snookered, and after a miss; and what a
# certain pot adds to a miss. The next two are those for Sinuca's penalty shot. `known_pot` is the
# best pot's worth if that has been simulated, and otherwise NaN.
ODDS = record_type("safe snookered miss gain penalty_miss penalty_gain stake known_pot")
