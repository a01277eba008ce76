"""Chooses between steering entities one by one and as a fleet."""

from ecsarcade.core.columns import RATE
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import GroupSystem
from ecsarcade.gameplay.steering.columns import SPENT, SPINS, STEPS, TICKS_TO_STEER
from ecsarcade.gameplay.steering.fleet import Fleet, turn_evenly
from ecsarcade.gameplay.steering.single import steer_each
from ecsarcade.revisions import columns_match_numbers

#: Up to so many, steering them one by one is quicker than NumPy.
FEW = 24
#: Past so many rows, whole columns are quicker than picking out most of them.
MANY = 512
_SPINS_A_BEND = 3  # one by one, so many that only spin cost as much as one that does more


@keeps()
class SteeringSystem(GroupSystem):
    name, components = "steering", ("steering",)

    def process(self) -> None:
        world, group = self.world, self.group
        if not group.count:
            return
        may_go_singly = columns_match_numbers()
        if group.count <= FEW and may_go_singly:
            steer_each(world, group.rows)
            return
        ticks_left, rate, steps = world.columns.views_of((TICKS_TO_STEER, RATE, STEPS))
        is_steering = (ticks_left > SPENT) & (rate > 0)
        if may_go_singly:
            if 2 * group.count > world.columns.count > MANY:
                turn_evenly(world, is_steering)
                if 1 not in is_steering.tobytes():
                    return
            # A few with dear steps would cost the fleet more than they cost alone.
            singles = bending = (is_steering & (steps >= SPINS)).nonzero()[0]
            if len(singles) > FEW:
                bending = singles.compress(steps.take(singles) != SPINS)
                spinning = len(singles) - len(bending)
                singles = singles if len(bending) + spinning / _SPINS_A_BEND <= FEW else bending
            if len(bending) <= FEW:
                is_steering[singles] = False
                steer_each(world, singles)
        rows = is_steering.nonzero()[0]
        if len(rows) <= FEW and may_go_singly:
            steer_each(world, rows)
        elif len(rows):
            Fleet(world, rows).steer()
