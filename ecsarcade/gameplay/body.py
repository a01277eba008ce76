"""Rigid bodies: things that bounce off each other, pile up and spin."""

from ecsarcade.core.feature import Component, Feature
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import GroupSystem
from ecsarcade.gameplay.bounce import announce_change
from ecsarcade.gameplay.movement import cell_reader, cell_writer
from ecsarcade.physics.columns import SELF_GUIDED
from ecsarcade.physics.rigid import BODY_SPIN, RigidSpace
from ecsarcade.revisions import sweeps_all_motion
from ecsarcade.schema.declarations import Property
from ecsarcade.schema.fields import Boolean, Number, Record
from ecsarcade.schema.types import NUMBER


@keeps()
class BodySystem(GroupSystem):
    name, components = "bodies", ("body",)

    def prepare_first_tick(self) -> None:
        world = self.world
        # An earlier revision must add the bodies to the space in its own order.
        if self.group.count and sweeps_all_motion(world.game.revision):
            world.resource(RigidSpace).build()

    def process(self) -> None:
        if self.group.count:
            self.world.resource(RigidSpace).step()


BODY = Record(
    {
        "mass": Number(
            "Heavier bodies push lighter ones.", 1, least=0.001, most=1e6, settable=True
        ),
        "elasticity": Number("0 is dead and 1 loses nothing.", 0.5, least=0, most=1, settable=True),
        "friction": Number("0 slides freely.", 0.3, least=0, most=100, settable=True),
        "turns": Boolean("Whether blows can spin it.", True),
    },
    "A rigid body. It collides with other bodies, with solids, and with `stop` and `bounce` edges.",
)

FEATURE = Feature(
    "body",
    components=[
        Component(
            "body",
            BODY,
            columns=lambda world, body: {SELF_GUIDED: float(body is not None)},
            changed=announce_change,
            hooks_may_wait=True,
            needs=("shape",),
            excludes=("bounce",),
        )
    ],
    properties=[
        Property(
            "body.spin",
            NUMBER,
            cell_reader(BODY_SPIN),
            "In degrees a second, clockwise.",
            cell_writer(BODY_SPIN),
            component="body",
        )
    ],
)
