package engine

import (
	"devcontrolbot/internal/physics"
	"devcontrolbot/internal/protocol"
)

// moveTanks skips a disabled tank, whose speed and sweep therefore keep their stale values.
func (g *Game) moveTanks() {
	for _, t := range g.tanks {
		if t.enabled() {
			t.TurnRate = t.Move(t.intent.Drive)
			t.turnGunAndRadar()
		}
	}
}

// turnGunAndRadar adds up in the server's order, so that the rounding is the same.
func (t *tank) turnGunAndRadar() {
	t.GunTurnRate = physics.Clamp(t.intent.GunTurnRate, physics.MaxGunTurn)
	t.RadarTurnRate = physics.Clamp(t.intent.RadarTurnRate, physics.MaxRadarTurn)
	gun := t.TurnRate + t.GunTurnRate
	if t.intent.AdjustGunForBodyTurn {
		gun -= t.TurnRate
	}
	radar := gun + t.RadarTurnRate
	if t.intent.AdjustRadarForGunTurn {
		radar -= t.GunTurnRate
		if t.intent.AdjustGunForBodyTurn {
			radar += t.TurnRate
		}
	}
	if t.intent.AdjustRadarForBodyTurn {
		radar -= t.TurnRate
	}
	t.GunDirection = physics.Normalize(t.GunDirection + gun)
	t.RadarDirection = physics.Normalize(t.RadarDirection + radar)
	t.RadarSweep, t.beamBefore = radar, t.beam
	if radar != 0 {
		t.beam = physics.Unit(t.RadarDirection)
	}
}

// collideWithWalls charges a tank that keeps pushing only on every second turn.
func (g *Game) collideWithWalls() {
	for _, t := range g.tanks {
		speed := t.Speed
		if g.arena.Stop(&t.Tank, t.before.Point) && t.wallEventTurn != g.view.TurnNumber-1 {
			t.wallEventTurn = g.view.TurnNumber
			t.Energy -= physics.WallDamage(speed)
			g.announce(&protocol.Event{Type: protocol.KindBotHitWall, VictimID: t.who.ID}, t)
		}
	}
}

// collideTanks finds every collision before it undoes any move.
func (g *Game) collideTanks() {
	type collision struct {
		first, second         *tank
		firstRams, secondRams bool
	}
	var collisions []collision
	for i, first := range g.tanks {
		for _, second := range g.tanks[i+1:] {
			if physics.Collide(first.Point, second.Point) {
				collisions = append(collisions, collision{first, second, first.Rams(second.Point), second.Rams(first.Point)})
			}
		}
	}
	for _, c := range collisions {
		g.bump(c.first, c.second, c.firstRams)
		g.bump(c.second, c.first, c.secondRams)
	}
	for _, t := range g.tanks {
		t.Point = g.arena.Confine(t.before.Point, t.Point) // finishes the job in a corner
	}
}

// bump is one half of a collision: what t does to its victim.
func (g *Game) bump(t, victim *tank, rams bool) {
	killed := victim.hurt(physics.RamDamage)
	victim.Point = victim.before.Point
	if rams {
		t.Speed = 0
		t.tally.rams.record(victim, 1, killed)
	}
	g.announce(&protocol.Event{
		Type: protocol.KindBotHitBot, BotID: t.who.ID, VictimID: victim.who.ID,
		Energy: victim.Energy, Tank: physics.Tank{Point: victim.Point}, Rammed: rams,
	}, t)
}
