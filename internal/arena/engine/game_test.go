package engine

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"devcontrolbot/internal/physics"
	"devcontrolbot/internal/protocol"
)

func TestIdleTanksAreDisabledTogetherInTurn1451(t *testing.T) {
	t.Parallel()
	g := arrange(start{x: 100, y: 100}, start{x: 700, y: 500})
	for !g.RoundOver() {
		g.Step()
	}
	check(t, "turn", g.View().TurnNumber, 1451)
	for _, bot := range g.View().Bots {
		check(t, "energy", fmt.Sprintf("%.1e", bot.Energy), "1.4e-12")
	}
}

func TestANewRoundStartsAfresh(t *testing.T) {
	t.Parallel()
	g := arrange(start{x: 100, y: 100}, start{x: 150, y: 100, energy: 1})
	play(g, orders{{Drive: drive(8).Drive, Firepower: 1, Colors: protocol.Colors{Body: protocol.White}}})
	check(t, "round over, game over", []bool{g.RoundOver(), g.Over()}, []bool{true, false})
	play(g, orders{drive(8)}, nil) // the answer to a round's last tick drives nothing
	check(t, "round and turn", []int{g.View().RoundNumber, g.View().TurnNumber}, []int{2, 2})
	check(t, "state", g.Tick(0).BotState, protocol.BotState{Tank: physics.Tank{Point: physics.Point{X: 100, Y: 100}}, Energy: 100, GunHeat: 2.8, EnemyCount: 1})
	check(t, "the dead are back", g.Alive(1), true)
}

// fingerprint plays a game of fixed random intents.
func fingerprint(seed uint64) uint64 {
	setup, random, hash := classic(), rand.New(rand.NewPCG(1, 2)), fnv.New64()
	setup.ArenaWidth, setup.ArenaHeight, setup.GunCoolingRate, setup.MaxInactivityTurns = 200, 200, 1, 5
	g := New(setup, participants(make([]start, 6)), Seeded(seed))
	for !g.Over() {
		intents := make(orders, len(g.seats))
		for seat := range intents {
			intents[seat] = protocol.Intent{Drive: drive(8 * random.NormFloat64()).Drive, GunTurnRate: 20, Firepower: 3 * random.Float64(), FireAssist: true}
		}
		play(g, intents)
		_, _ = fmt.Fprint(hash, states(g), kinds(g.View().Events))
	}
	_, _ = fmt.Fprint(hash, g.GameEnded().Results)
	return hash.Sum64()
}

func TestTheSeedDecidesTheGame(t *testing.T) {
	t.Parallel()
	if first, again, other := fingerprint(1), fingerprint(1), fingerprint(2); first != again || first == other {
		t.Errorf("seeds 1, 1 and 2 gave games %x, %x and %x", first, again, other)
	}
}

func TestTanksStartInsideAndApart(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(50, 400).Draw(t, "width"), rapid.IntRange(50, 400).Draw(t, "height")
		arena := physics.Arena{Width: float64(width), Height: float64(height)}
		tanks := Seeded(rapid.Uint64().Draw(t, "seed")).Place(arena, (width/50)*(height/50))
		for i, tank := range tanks {
			if !arena.Holds(tank.Point, physics.TankRadius) {
				t.Fatalf("%v is in a wall", tank)
			}
			for _, other := range tanks[:i] {
				if tank.Within(other.Point, 2*physics.TankRadius) {
					t.Fatalf("%v touches %v", tank, other)
				}
			}
		}
	})
}

func TestCheck(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		width, height, rounds, bots int
		playable                    bool
	}{
		{800, 600, 1, 2, true}, {100, 149, 1, 4, true}, {100, 149, 1, 5, false}, {800, 600, 0, 2, false},
		{800, 600, 1, 0, false}, {49, 600, 1, 1, false}, {-800, -600, 1, 2, false}, {1 << 30, 600, 1, 2, false},
	} {
		err := Check(&protocol.GameSetup{ArenaWidth: c.width, ArenaHeight: c.height, Rounds: c.rounds}, c.bots)
		check(t, fmt.Sprintf("%+v is playable (%v)", c, err), err == nil, c.playable)
	}
}
