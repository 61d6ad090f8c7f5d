package engine

import (
	"fmt"
	"testing"

	"devcontrolbot/internal/protocol"
)

const (
	scanned  = protocol.KindScannedBot
	fired    = protocol.KindBulletFired
	shot     = protocol.KindBulletHitBot
	parried  = protocol.KindBulletHitBullet
	missed   = protocol.KindBulletHitWall
	bumped   = protocol.KindBotHitBot
	hitWall  = protocol.KindBotHitWall
	died     = protocol.KindBotDeath
	wonRound = protocol.KindWonRound
)

type events = []protocol.Kind

func TestRules(t *testing.T) {
	t.Parallel()
	far, idle := start{x: 700, y: 500}, state{700, 500, 0, 100}
	for name, c := range map[string]struct {
		starts  []start
		turns   []orders
		states  []state // after the last turn, like the rest
		events  events
		bullets int
		over    bool
	}{
		"an intent repeats": {
			starts: []start{{x: 100, y: 100}, far}, turns: []orders{{drive(8)}, nil, nil},
			states: []state{{106, 100, 3, 100}, idle},
		},
		"a wall stops and hurts": {
			starts: []start{{x: 780, y: 100, speed: 8}, far}, turns: []orders{{drive(8)}},
			states: []state{{782, 100, 0, 97}, idle}, events: events{hitWall},
		},
		"pushing on is silent for a turn": {
			starts: []start{{x: 780, y: 100, speed: 8}, far}, turns: []orders{{drive(8)}, nil},
			states: []state{{782, 100, 0, 97}, idle},
		},
		"and then counts again": {
			starts: []start{{x: 780, y: 100, speed: 8}, far}, turns: []orders{{drive(8)}, nil, nil},
			states: []state{{782, 100, 0, 97}, idle}, events: events{hitWall},
		},
		"a corner is one hit, at the nearer wall": {
			starts: []start{{x: 19, y: 22, direction: 225, speed: 8}, far}, turns: []orders{{drive(8)}},
			states: []state{{18, 21, 0, 97}, idle}, events: events{hitWall},
		},
		"a collision puts both back and stops only the rammer": {
			starts: []start{{x: 100, y: 100, speed: 8, droid: true}, {x: 140, y: 100, speed: 1, droid: true}}, turns: []orders{{drive(8), drive(1)}},
			states: []state{{100, 100, 0, 119.4}, {140, 100, 1, 119.4}}, events: events{bumped, bumped},
		},
		"power above 3 is paid in full and hits as 3": {
			starts: []start{{x: 100, y: 100}, {x: 138, y: 100}}, turns: []orders{{fire(50)}},
			states: []state{{100, 100, 0, 59}, {138, 100, 0, 84}}, events: events{fired, shot},
		},
		"no shot below 0.1, or with all that is left": {
			starts: []start{{x: 100, y: 100}, {x: 300, y: 300, energy: 2}}, turns: []orders{{fire(0.09), fire(2)}},
			states: []state{{100, 100, 0, 100}, {300, 300, 0, 2}},
		},
		"a hot gun does not fire": {
			starts: []start{{x: 100, y: 100}, far}, turns: []orders{{fire(1)}, nil},
			states: []state{{100, 100, 0, 99}, idle}, bullets: 1,
		},
		"a bullet ends at a wall": {
			starts: []start{{x: 766, y: 100}, far}, turns: []orders{{fire(1)}, nil},
			states: []state{{766, 100, 0, 99}, idle}, events: events{missed},
		},
		"bullets that cross vanish": {
			starts: []start{{x: 100, y: 100}, {x: 160, y: 40, direction: 90}}, turns: []orders{{fire(1), fire(1)}, nil, nil},
			states: []state{{100, 100, 0, 99}, {160, 40, 0, 99}}, events: events{parried},
		},
		"bullets that pass fly on": {
			starts: []start{{x: 100, y: 100}, {x: 220, y: 101, direction: 180}}, turns: []orders{{fire(1), fire(1)}, nil, nil},
			states: []state{{100, 100, 0, 99}, {220, 101, 0, 99}}, bullets: 2,
		},
		"a teammate is hit like an enemy": {
			starts: []start{{x: 100, y: 100, team: 1}, {x: 150, y: 100, team: 1}, far}, turns: []orders{{fire(1)}},
			states: []state{{100, 100, 0, 102}, {150, 100, 0, 96}, idle}, events: events{fired, shot},
		},
		"a hit in the same turn saves the dying": {
			starts: []start{{x: 100, y: 100, energy: 4}, {x: 137, y: 110, direction: 180}}, turns: []orders{{fire(1), fire(1)}},
			states: []state{{100, 100, 0, 2}, {137, 110, 0, 98}}, events: events{fired, fired, shot, shot},
		},
		"a motionless tank sees nothing": {
			starts: []start{{x: 100, y: 500}, far}, turns: []orders{{{}}},
			states: []state{{100, 500, 0, 100}, idle},
		},
		"unless it rescans": {
			starts: []start{{x: 100, y: 500}, far}, turns: []orders{{{Rescan: true}}},
			states: []state{{100, 500, 0, 100}, idle}, events: events{scanned},
		},
		"a rescan does not repeat the arc": {
			starts: []start{{x: 100, y: 500}, far}, turns: []orders{{{RadarTurnRate: 45}}, {{Rescan: true}}},
			states: []state{{100, 500, 0, 100}, idle},
		},
		"except for a disabled tank": {
			starts: []start{{x: 100, y: 500, direction: 350, energy: 1 + disabled}, far},
			turns:  []orders{{{RadarTurnRate: 45}}, {{Rescan: true, Firepower: 1}}},
			states: []state{{100, 500, 0, 0}, idle}, events: events{fired, scanned}, bullets: 1,
		},
		"a droid has more energy and no radar": {
			starts: []start{{x: 100, y: 500, droid: true}, far}, turns: []orders{{{RadarTurnRate: 45, Rescan: true}}},
			states: []state{{100, 500, 0, 120}, idle},
		},
		"a disabled tank stands still at its stale speed": {
			starts: []start{{x: 100, y: 100, speed: 5, energy: disabled}, far}, turns: []orders{{drive(8)}},
			states: []state{{100, 100, 5, 0}, idle},
		},
		"its bullet revives it, without its old orders": {
			starts: []start{{x: 100, y: 100, energy: 1 + disabled}, {x: 165, y: 100}},
			turns:  []orders{{{Drive: drive(8).Drive, Firepower: 1}}, nil, nil},
			states: []state{{100, 100, 0, 3}, {165, 100, 0, 96}},
		},
		"one disabled tank a side ends the round": {
			starts: []start{{x: 100, y: 100, team: 1, energy: disabled}, {x: 300, y: 300, energy: disabled}, {x: 700, y: 500, team: 1}}, turns: []orders{nil},
			states: []state{{100, 100, 0, 0}, {300, 300, 0, 0}, idle}, over: true,
		},
		"but not while a bullet flies": {
			starts: []start{{x: 100, y: 100, energy: 1 + disabled}, {x: 300, y: 300, energy: disabled}}, turns: []orders{{fire(1)}},
			states: []state{{100, 100, 0, 0}, {300, 300, 0, 0}}, events: events{fired}, bullets: 1,
		},
		"the dead are listed once more": {
			starts: []start{{x: 100, y: 100}, {x: 150, y: 100, energy: 1}}, turns: []orders{{fire(1)}},
			states: []state{{100, 100, 0, 102}, {150, 100, 0, -3}}, events: events{fired, shot, died}, over: true,
		},
		"and then no longer": {
			starts: []start{{x: 100, y: 100}, {x: 150, y: 100, energy: 1}, far}, turns: []orders{{fire(1)}, nil},
			states: []state{{100, 100, 0, 102}, idle},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := arrange(c.starts...)
			play(g, c.turns...)
			check(t, "states", states(g), c.states)
			check(t, "events", kinds(g.View().Events), c.events)
			check(t, "bullets", len(g.View().Bullets), c.bullets)
			check(t, "round over", g.RoundOver(), c.over)
		})
	}
}

func TestAdjustFlags(t *testing.T) {
	t.Parallel()
	const b, g, r = 10, 20, 45 // the limits, which every request exceeds
	type flags struct{ gunForBody, radarForGun, radarForBody bool }
	for set, want := range map[flags][2]float64{
		{false, false, false}: {b + g, b + g + r},
		{true, false, false}:  {g, g + r},
		{false, true, false}:  {b + g, b + r},
		{false, false, true}:  {b + g, g + r},
		{true, true, false}:   {g, b + r},
		{true, false, true}:   {g, g + r - b},
		{false, true, true}:   {b + g, r},
		{true, true, true}:    {g, r},
	} {
		game := arrange(start{x: 100, y: 100}, start{x: 700, y: 500})
		intent := protocol.Intent{
			GunTurnRate: 99, RadarTurnRate: 99,
			AdjustGunForBodyTurn: set.gunForBody, AdjustRadarForGunTurn: set.radarForGun, AdjustRadarForBodyTurn: set.radarForBody,
		}
		intent.TurnRate = 99
		play(game, orders{intent})
		got := game.Tick(0).BotState
		check(t, fmt.Sprintf("gun and radar with %+v", set), [2]float64{got.GunDirection, got.RadarDirection}, want)
	}
}

func TestFireAssist(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		look   protocol.Intent
		assist bool
		want   float64
	}{
		"aims at the scan":           {protocol.Intent{GunTurnRate: 20}, true, 45},
		"can be switched off":        {protocol.Intent{GunTurnRate: 20}, false, 50},
		"needs gun and radar as one": {protocol.Intent{RadarTurnRate: 20}, true, 30},
		"needs a scan":               {protocol.Intent{GunTurnRate: -20}, true, 10},
	} {
		g := arrange(start{x: 100, y: 100, direction: 30}, start{x: 400, y: 400})
		play(g, orders{c.look}, orders{{Firepower: 1, FireAssist: c.assist}})
		check(t, name, g.View().Bullets[0].Direction, c.want)
	}
}

func TestEachOwnerHearsOfItsOwnBulletInACollision(t *testing.T) {
	t.Parallel()
	g := arrange(start{x: 100, y: 100}, start{x: 160, y: 40, direction: 90})
	play(g, orders{fire(1), fire(1)}, nil, nil)
	for seat, want := range [][2]int{{1, 2}, {2, 1}} {
		check(t, "owners", each(g.Tick(seat).Events, func(e protocol.Event) [2]int { return [2]int{e.Bullet.OwnerID, e.HitBullet.OwnerID} }), [][2]int{want})
	}
}

func TestEveryoneHearsOfADeath(t *testing.T) {
	t.Parallel()
	g := arrange(start{x: 100, y: 100}, start{x: 150, y: 100, energy: 1, team: 7}, start{x: 700, y: 500, team: 7})
	enemies := func() []int { return each(g.View().Bots, func(bot protocol.ObservedBot) int { return bot.EnemyCount }) }
	check(t, "enemies before", enemies(), []int{2, 1, 1})
	play(g, orders{fire(1)})
	for seat, want := range []events{{fired, shot, died}, {shot, died}, {died}} {
		check(t, "events", kinds(g.Tick(seat).Events), want)
	}
	check(t, "enemies, which for the dead is everyone", enemies(), []int{1, 2, 1})
	play(g, nil)
	check(t, "a tick after death", g.Tick(1), nil)
}
