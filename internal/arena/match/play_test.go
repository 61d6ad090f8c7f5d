package match

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"devcontrolbot/internal/arena/host"
	"devcontrolbot/internal/arena/match/matchtest"
	"devcontrolbot/internal/arena/roster"
	"devcontrolbot/internal/client"
	"devcontrolbot/internal/protocol"
)

func TestTheSeedAloneDecides(t *testing.T) {
	battle := newBattle(t, 2, "devcontrolbot", "wander", "ram", "circle")
	first := play(t, battle, Options{})
	if diff := cmp.Diff(first, play(t, battle, Options{}), ignoreClock); diff != "" || !first.Repeatable {
		t.Errorf("repeatable: %v\n%s", first.Repeatable, diff)
	}
	battle.Sides[1].Name = "another name"
	if diff := cmp.Diff(first.Rounds, play(t, battle, Options{}).Rounds); diff != "" {
		t.Errorf("a name changed the battle:\n%s", diff)
	}
	battle.Seed++
	if cmp.Equal(first.Rounds, play(t, battle, Options{}).Rounds) {
		t.Error("another seed gave the same rounds")
	}
}

func TestBotSeedsDifferAndFitInAnInt32(t *testing.T) {
	seen := map[uint64]bool{}
	for seed := range uint64(50) {
		for place := range 16 {
			botSeed := (&Battle{Seed: seed}).BotSeed(place/4, place%4)
			if seen[botSeed] || botSeed > math.MaxInt32 {
				t.Fatalf("seed %d gives %d to place %d", seed, botSeed, place)
			}
			seen[botSeed] = true
		}
	}
}

func TestEveryVenuePlaysTheSameBattle(t *testing.T) {
	battle := newBattle(t, 2, "devcontrolbot", "wander", "ram")
	battle.Sides[1], battle.Seats = roster.Twin(battle.Sides[1]), []int{2, 0, 1}
	want := play(t, battle, Options{})
	if diff := cmp.Diff(want, play(t, battle, websockets), ignoreClock); diff != "" {
		t.Errorf("over websockets:\n%s", diff)
	}
	_, venue := runningServer(t)
	battle = patient(battle)
	want.Rules, want.Repeatable = battle.Rules, false
	if diff := cmp.Diff(want, play(t, battle, Options{Venue: venue}), ignoreClock); diff != "" {
		t.Errorf("on a running server:\n%s", diff)
	}
}

func TestWatchersSeeSeatsNamesAndGraphics(t *testing.T) {
	_, running := runningServer(t)
	for _, venue := range []host.Venue{{}, {Websockets: true}, running} {
		battle := patient(newBattle(t, 1, "devcontrolbot", "devcontrolbot", "ram"))
		battle.Sides[2], battle.Seats = roster.Twin(battle.Sides[2]), []int{1, 2, 0}
		var seen diary
		result := play(t, battle, Options{Venue: venue, DebugGraphics: true, Watchers: []Watcher{&seen}})
		ours := battle.Sides[0].Name
		want := map[int]string{1: ours + " (2)", 2: "ram", 3: "ram (2)", 4: ours}
		if diff := cmp.Diff(want, seen.tickNames); diff != "" || !slices.Equal(result.Seats, battle.Seats) {
			t.Errorf("%+v: seats %v\n%s", venue, result.Seats, diff)
		}
		if !seen.drawn[1] || !seen.drawn[4] || seen.participants[1].TeamName != "ram" {
			t.Errorf("%+v: graphics %v, participants %+v", venue, seen.drawn, seen.participants)
		}
		for i, side := range result.Sides {
			row := slices.IndexFunc(seen.final, func(row protocol.Standing) bool { return row.Name == side.Name })
			if len(seen.final) != 3 || row < 0 || seen.final[row].TotalScore != total(result, i) {
				t.Errorf("%+v: %s has %d points, but the server says %+v", venue, side.Name, total(result, i), seen.final)
			}
		}
	}
}

func TestTheResultOfAOneSidedBattle(t *testing.T) {
	rounds, ticks := 0, 0
	result := play(t, newBattle(t, 3, "sit", "ram"), Options{
		OnRound: func() { rounds++ }, Watchers: []Watcher{matchtest.OnTick(func(*protocol.ObserverTick) { ticks++ })},
	})
	if rounds != 3 || len(result.Rounds) != 3 || result.Turns != ticks || result.Faults != nil {
		t.Errorf("after %d rounds and %d ticks: %+v", rounds, ticks, result)
	}
	for _, round := range result.Rounds {
		s := round.Scores[1]
		kinds := s.Survival + s.LastSurvivorBonus + s.BulletDamage + s.BulletKillBonus + s.RamDamage + s.RamKillBonus
		if *round.Survivor != 1 || round.Scores[0].Total != 0 || s.Survival != 50 || math.Abs(float64(s.Total-kinds)) > 4 {
			t.Errorf("got %+v", round)
		}
	}
	sit, ram := result.Sides[0].Members[0].Tally, result.Sides[1].Members[0].Tally
	if sit.Survivals != 0 || sit.Shots != 0 || ram.Survivals != 3 || 2*ram.Hits < ram.Shots || ram.ByEnemies[1].Turns != ram.Radar().Turns {
		t.Errorf("got %+v and %+v", sit, ram)
	}

	encoded, err := json.Marshal(result)
	must(t, err)
	var decoded *Result
	must(t, json.Unmarshal(encoded, &decoded))
	if diff := cmp.Diff(result, decoded); diff != "" || len(encoded) > 1600 || strings.Contains(string(encoded), `"Shots"`) {
		t.Errorf("%d bytes: %s\n%s", len(encoded), encoded, diff)
	}
}

func TestImpossibleBattles(t *testing.T) {
	for want, spoil := range map[string]func(*Battle){
		"at least 2 bots": func(b *Battle) { b.Sides = b.Sides[:1] },
		"no room":         func(b *Battle) { b.Rules.Width, b.Rules.Height = 50, 50 },
		"the seats":       func(b *Battle) { b.Seats = []int{0, 0} },
		"teams of two":    func(b *Battle) { b.Rules.Preset, b.Sides[0].Team = "twinduel", true },
	} {
		battle := newBattle(t, 1, "sit", "sit")
		spoil(&battle)
		_, err := Play(t.Context(), battle, Options{})
		wantError(t, err, want)
	}
	_, err := Preset("chess")
	wantError(t, err, "classic, 1v1, melee, twinduel")
}

func TestAnInterruptionKeepsTheFinishedRounds(t *testing.T) {
	interrupted := errors.New("interrupted")
	for _, venue := range []host.Venue{{}, {Websockets: true}} {
		for _, round := range []int{1, 3} {
			ctx, interrupt := context.WithCancelCause(t.Context())
			watcher := matchtest.OnTick(func(tick *protocol.ObserverTick) {
				if tick.RoundNumber == round {
					interrupt(interrupted)
				}
			})
			result, err := Play(ctx, newBattle(t, math.MaxInt32, "sit", "ram"), Options{Venue: venue, Watchers: []Watcher{watcher}})
			if !errors.Is(err, interrupted) || (result == nil) != (round == 1) {
				t.Fatalf("%+v, round %d: got %v and %v", venue, round, result, err)
			}
			if result != nil && (len(result.Rounds) != 2 || !result.Interrupted || result.Faults != nil || result.Sides[1].Members[0].Tally.Survivals != 2) {
				t.Errorf("%+v: got %+v", venue, result)
			}
		}
	}
}

// panicker is a built-in bot that panics at a tick.
type panicker struct{ at moment }

func (panicker) StartGame(protocol.Game) {}
func (panicker) Act(*protocol.Intent)    {}

func (p panicker) Observe(tick *protocol.Tick) {
	if (moment{tick.RoundNumber, tick.TurnNumber}) == p.at {
		panic("out of cheese")
	}
}

func TestAPanicIsACrash(t *testing.T) {
	for _, options := range []Options{{}, websockets} {
		battle := newBattle(t, 4, "ram", "sit")
		battle.Sides[1].Members[0].NewPlayer = func(uint64) client.Player { return panicker{moment{3, 9}} }
		result := play(t, battle, options)
		fault := onlyFault(t, result, Fault{Side: 1, Kind: Crash, Round: 3, Turn: 9, Message: "crashed: panic: out of cheese", Output: "panicker.Observe"})
		if len(result.Rounds) != 2 || strings.Contains(fault.Output, "guardedPlayer") {
			t.Errorf("got %+v", result)
		}
	}
}

// onlyFault checks that a result has just this fault. Its texts need only contain those wanted.
func onlyFault(t *testing.T, result *Result, want Fault) Fault {
	t.Helper()
	if len(result.Faults) != 1 {
		t.Fatalf("got the faults %+v, want %+v", result.Faults, want)
	}
	got := result.Faults[0]
	if strings.Contains(got.Message, want.Message) && strings.Contains(got.Output, want.Output) {
		want.Message, want.Output = got.Message, got.Output
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	return got
}

func TestARoundTakesLittleMemory(t *testing.T) {
	const warmUp, rounds, bytesPerRound = 200, 2000, 256
	battle := newBattle(t, rounds, "devcontrolbot", "ram")
	battle.Rules.Width, battle.Rules.Height = 100, 100
	var heaps []int64
	round := 0
	play(t, battle, Options{OnRound: func() {
		round++
		if round == warmUp || round == rounds {
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			heaps = append(heaps, int64(memory.HeapAlloc))
		}
	}})
	if growth := heaps[1] - heaps[0]; growth > bytesPerRound*(rounds-warmUp) {
		t.Errorf("the heap grew by %d bytes, which is more than the rounds' scores need", growth)
	}
}

func BenchmarkTwoRadars(b *testing.B) { benchmarkTurns(b, "classic", 2, Options{}) }

func BenchmarkHundredBots(b *testing.B) { benchmarkTurns(b, "melee", 100, Options{}) }

func BenchmarkWebsockets(b *testing.B) { benchmarkTurns(b, "classic", 2, websockets) }

func benchmarkTurns(b *testing.B, preset string, radars int, options Options) {
	battle := newBattle(b, 1, slices.Repeat([]string{roster.OwnName}, radars)...)
	battle.Rules, _ = Preset(preset)
	battle.Rules.Rounds = 1
	turns := 0
	b.ReportAllocs()
	for ; b.Loop(); battle.Seed++ {
		turns += play(b, battle, options).Turns
	}
	b.ReportMetric(float64(turns)/b.Elapsed().Seconds(), "turns/s")
}
