package engine

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"devcontrolbot/internal/physics"
	"devcontrolbot/internal/protocol"
)

// start is a tank after turn 1, with a cool gun. Its id is its seat plus one.
type start struct {
	x, y, direction, speed float64
	energy                 float64 // full if 0
	team                   int     // none if 0
	droid                  bool
}

// disabled is an energy at which a tank is neither dead nor able to act.
const disabled = 1e-10

// placed is a Chance with fixed starts.
type placed struct {
	Chance
	starts []start
}

func (p placed) Place(physics.Arena, int) (tanks []physics.Tank) {
	for _, s := range p.starts {
		tanks = append(tanks, physics.Tank{Point: physics.Point{X: s.x, Y: s.y}, Direction: s.direction})
	}
	return tanks
}

func classic() protocol.GameSetup {
	return protocol.GameSetup{ArenaWidth: 800, ArenaHeight: 600, Rounds: 2, GunCoolingRate: 0.1, MaxInactivityTurns: 450}
}

func participants(starts []start) (all []protocol.Participant) {
	for seat, s := range starts {
		who := protocol.Participant{ID: seat + 1, Identity: protocol.Identity{IsDroid: s.droid}}
		if s.team != 0 {
			who.TeamID = &s.team
		}
		all = append(all, who)
	}
	return all
}

func arrange(starts ...start) *Game {
	g := New(classic(), participants(starts), placed{Seeded(1), starts})
	g.Step()
	for seat, s := range starts {
		t := g.seats[seat]
		t.GunHeat, t.Speed = 0, s.speed
		if s.energy != 0 {
			t.Energy = s.energy
		}
	}
	return g
}

// orders are intents by seat. A seat that is left out repeats its last.
type orders = []protocol.Intent

func play(g *Game, turns ...orders) {
	for _, intents := range turns {
		for seat := range intents {
			g.Submit(seat, &intents[seat])
		}
		g.Step()
	}
}

func drive(speed float64) protocol.Intent {
	return protocol.Intent{Drive: physics.Drive{TargetSpeed: speed}}
}

func fire(power float64) protocol.Intent { return protocol.Intent{Firepower: power} }

func each[Element, Field any](list []Element, field func(Element) Field) (fields []Field) {
	for _, element := range list {
		fields = append(fields, field(element))
	}
	return fields
}

func kinds(events []protocol.Event) []protocol.Kind {
	return each(events, func(event protocol.Event) protocol.Kind { return event.Type })
}

func check[Value any](t *testing.T, what string, got, want Value) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-9), cmpopts.EquateEmpty(), cmp.AllowUnexported(state{})); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// state is what most rules change in a tank.
type state struct{ x, y, speed, energy float64 }

func states(g *Game) []state {
	return each(g.View().Bots, func(bot protocol.ObservedBot) state { return state{bot.X, bot.Y, bot.Speed, bot.Energy} })
}
