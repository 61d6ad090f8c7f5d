package battle

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"devcontrolbot/internal/arena/battle/battletest"
	"devcontrolbot/internal/protocol"
)

func TestTheSeedAloneDecides(t *testing.T) {
	s := series(t, "devcontrolbot", "wander", "ram", "circle")
	s.Battles, s.Jobs, s.Setup.Rounds = 6, 1, 2
	first := play(t, s)
	s.Jobs = 4
	if diff := cmp.Diff(first, play(t, s), ignoreSpeed); diff != "" {
		t.Errorf("other jobs gave another report:\n%s", diff)
	}
	s.Seed += uint64(s.Battles)
	if cmp.Equal(first.Bots, play(t, s).Bots) {
		t.Error("another seed gave the same report")
	}
}

func TestWebsocketsChangeNothing(t *testing.T) {
	s := series(t, "devcontrolbot", "wander", "ram")
	s.Battles, s.Setup.Rounds = 2, 2
	inProcess := play(t, s)
	s.Venue.Websockets = true
	if diff := cmp.Diff(inProcess, play(t, s), ignoreSpeed); diff != "" {
		t.Error(diff)
	}
}

func TestFiguresOfAOneSidedSeries(t *testing.T) {
	var rounds atomic.Int32
	firstTicks := 0
	s := series(t, "sit", "ram")
	s.Battles, s.Setup.Rounds, s.OnRound = 2, 3, func() { rounds.Add(1) }
	s.Watchers = []Watcher{battletest.OnTick(func(tick *protocol.ObserverTick) {
		if tick.TurnNumber == 1 {
			firstTicks++
		}
	})}
	report := play(t, s)
	if rounds.Load() != 6 || firstTicks != 3 {
		t.Errorf("%d rounds, of which %d were watched; want 6 and 3", rounds.Load(), firstTicks)
	}
	sit, ram := report.Bots[0], report.Bots[1]
	if sit.Survival != 0 || sit.Shots != 0 || sit.HitRate != nil || ram.Survival != 1 || *ram.HitRate < 0.5 || *ram.Share < 0.9 {
		t.Errorf("got\n%v", report)
	}
	if math.Abs(*sit.Share+*ram.Share-1) > 1e-9 {
		t.Errorf("the shares are %v and %v", *sit.Share, *ram.Share)
	}
	if ram.RadarAgainst(1).Turns != ram.Radar.Turns || ram.RadarAgainst(2).Turns != 0 {
		t.Errorf("a duel's radar is split as %+v", ram.RadarByEnemies)
	}
}

func TestImpossibleSeries(t *testing.T) {
	_, err := series(t, "sit").Run(t.Context())
	wantError(t, err, "at least 2 bots")
	cramped := series(t, "sit", "sit")
	cramped.Setup.ArenaWidth, cramped.Setup.ArenaHeight = 50, 50
	_, err = cramped.Run(t.Context())
	wantError(t, err, "no room")
	_, err = NewSeries("chess", "sit", "sit")
	wantError(t, err, "classic, 1v1, melee and twinduel")
}

func TestInterruptionIsTheError(t *testing.T) {
	for _, venue := range []Venue{{}, {Websockets: true}} {
		interrupted := errors.New("interrupted")
		ctx, interrupt := context.WithCancelCause(t.Context())
		s := series(t, "sit", "sit")
		s.Venue, s.Battles, s.Setup.Rounds = venue, math.MaxInt32, math.MaxInt32
		s.Watchers = []Watcher{battletest.OnTick(func(*protocol.ObserverTick) { interrupt(interrupted) })}
		if report, err := s.Run(ctx); report != nil || !errors.Is(err, interrupted) {
			t.Errorf("%+v: got %v and %v", venue, report, err)
		}
	}
}

func TestMemoryStaysFlat(t *testing.T) {
	const warmUp, rounds = 500, 5000
	s := series(t, "devcontrolbot", "ram")
	s.Setup.ArenaWidth, s.Setup.ArenaHeight, s.Setup.Rounds, s.Setup.GunCoolingRate = 100, 100, rounds, 3
	var heaps []int64
	round := 0
	s.OnRound = func() {
		if round++; round == warmUp || round == rounds {
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			heaps = append(heaps, int64(memory.HeapAlloc))
		}
	}
	play(t, s)
	if growth := heaps[1] - heaps[0]; growth > 8*(rounds-warmUp) {
		t.Errorf("the heap grew by %d bytes, which is more than a word a round", growth)
	}
}

func BenchmarkTwoRadars(b *testing.B) { benchmarkTurns(b, "classic", 2) }

func BenchmarkHundredBots(b *testing.B) { benchmarkTurns(b, "melee", 100) }

func benchmarkTurns(b *testing.B, gameType string, radars int) {
	s := series(b, slices.Repeat([]string{OwnName}, radars)...)
	s.Setup, _ = Preset(gameType)
	s.Setup.Rounds = 1
	turns := 0
	b.ReportAllocs()
	for ; b.Loop(); s.Seed++ {
		turns += play(b, s).Turns
	}
	b.ReportMetric(float64(turns)/b.Elapsed().Seconds(), "turns/s")
}
