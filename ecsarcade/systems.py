"""The whole tick: every built-in system, in the order in which it runs.

A plugin's system joins the list at its own `phase`, after the built-in ones of that phase.
"""

from ecsarcade.core.system import Phase, System
from ecsarcade.gameplay.attach import RideAfterMotion, RideAfterRules, RideSystem
from ecsarcade.gameplay.boards.touches import BoardTouchSystem
from ecsarcade.gameplay.body import BodySystem
from ecsarcade.gameplay.bounce import BounceSystem
from ecsarcade.gameplay.collision import BeforeMoves, CollisionSystem
from ecsarcade.gameplay.edges import EdgeSystem
from ecsarcade.gameplay.grid.stepping import GridSystem
from ecsarcade.gameplay.grow import GrowSolids, GrowSystem
from ecsarcade.gameplay.lifetime import LifetimeSystem
from ecsarcade.gameplay.move import MoveSystem
from ecsarcade.gameplay.movement import GravitySystem, MovementSystem
from ecsarcade.gameplay.route.following import ArrivalSystem, RouteSystem
from ecsarcade.gameplay.spawner import SpawnSystem
from ecsarcade.gameplay.steering.spacing import SpacingAfterBounces, SpacingSystem
from ecsarcade.gameplay.steering.system import SteeringSystem
from ecsarcade.gameplay.tween.system import TweenSystem
from ecsarcade.gameplay.walker.fitting import FittingSystem
from ecsarcade.gameplay.walker.steering import WalkerSteeringSystem
from ecsarcade.gameplay.walker.walking import WalkingSystem
from ecsarcade.gameplay.wrapping import WrapSystem
from ecsarcade.presentation.camera import CameraSystem
from ecsarcade.presentation.effects import EffectSystem, TrailSystem
from ecsarcade.presentation.look import AnimationSystem
from ecsarcade.presentation.render import RenderSystem
from ecsarcade.rules.systems import InputSystem, WhenSystem
from ecsarcade.rules.timer_system import TimerSystem

_PRESENTATION = Phase.CONDITIONS + 5
_AFTER_ALL = 1_000_000

SYSTEMS: list[tuple[int, type[System]]] = [
    (Phase.INPUT, MoveSystem),
    (Phase.INPUT_RULES, InputSystem),
    # Before the timers, so that a `wait` as long as a tween finds it finished.
    (Phase.TIMERS - 1, TweenSystem),
    (Phase.TIMERS, TimerSystem),
    (Phase.TIMERS + 1, BeforeMoves),
    (Phase.SPAWN, SpawnSystem),
    (Phase.FORCES, SteeringSystem),
    (Phase.FORCES, WalkerSteeringSystem),
    (Phase.GRAVITY, GravitySystem),
    (Phase.GRAVITY + 1, RouteSystem),
    (Phase.GRAVITY + 1, SpacingSystem),
    (Phase.MOVEMENT, MovementSystem),
    (Phase.MOVEMENT + 1, GridSystem),
    (Phase.MOVEMENT + 1, RideSystem),
    (Phase.MOVEMENT + 2, GrowSolids),
    (Phase.BOUNCE, BounceSystem),
    (Phase.BOUNCE, SpacingAfterBounces),
    (Phase.BOUNCE + 1, BodySystem),
    (Phase.BOUNCE + 2, WalkingSystem),
    (Phase.EDGES, EdgeSystem),
    (Phase.EDGES + 1, RideAfterMotion),
    (Phase.EDGES + 2, GrowSystem),
    (Phase.COLLISION, CollisionSystem),
    (Phase.COLLISION, BoardTouchSystem),
    (Phase.COLLISION + 1, ArrivalSystem),
    (Phase.LIFETIME, LifetimeSystem),
    (Phase.CONDITIONS, WhenSystem),
    (Phase.CONDITIONS + 1, FittingSystem),
    (Phase.CONDITIONS + 1, RideAfterRules),
    (Phase.CONDITIONS + 2, WrapSystem),
    (_PRESENTATION, AnimationSystem),
    (_PRESENTATION, CameraSystem),
    (_PRESENTATION, EffectSystem),
    (_PRESENTATION, TrailSystem),
    # Not in the tick, but once for each frame that is drawn.
    (_AFTER_ALL, RenderSystem),
]
