package client

import (
	"flag"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"devcontrolbot/internal/protocol"
)

// These tests measure the whole process, so none of them is parallel.

var enduranceTicks = flag.Int("ticks", 20_000, "length of the endurance test")

// allocationsPerTick leaves out the server's own, by reading and writing beneath its websocket.
func allocationsPerTick(l *link) float64 {
	data, answer := l.encode(tick(2, scanAhead)), make([]byte, 4096)
	exchange := func() {
		l.write(data)
		_, err := l.wire.Read(answer)
		must(l.t, err)
	}
	exchange()
	return testing.AllocsPerRun(1000, exchange)
}

// answerBarely is the least that any client on gorilla does.
func answerBarely(options Options) {
	ws, _, err := (&websocket.Dialer{NetDialContext: options.netDial}).Dial(options.URL, nil)
	for answer := []byte("{}"); err == nil; {
		var frame io.Reader
		if _, frame, err = ws.NextReader(); err == nil {
			_, _ = io.Copy(io.Discard, frame)
			err = ws.WriteMessage(websocket.TextMessage, answer)
		}
	}
}

func TestAllocationsPerSteadyTick(t *testing.T) {
	if build, _ := debug.ReadBuildInfo(); slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector empties pools at random")
	}
	s := inMemory(t, "ws")
	go answerBarely(s.options)
	gorilla := allocationsPerTick(s.upgrade())

	r := s.run(realBot())
	l := s.upgrade()
	for _, frame := range []string{greeting("1.1.0"), gameStarted} {
		l.send(frame)
		_, _, err := l.ws.ReadMessage()
		must(t, err)
	}
	ours := allocationsPerTick(l)
	r.stop()
	t.Logf("%v allocations per tick, %v of them gorilla's", ours, gorilla)
	if ours > gorilla+2 {
		t.Error("want at most 2 of our own")
	}
}

func liveHeap() int64 {
	runtime.GC()
	runtime.GC() // pools outlast one collection
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestEndurance(t *testing.T) {
	const turnsPerRound, turnsPerGame, slack = 1000, 10_000, 128 << 10
	s := onLoopback(t, "ws", "127.0.0.1")
	r := s.run(realBot())
	l := s.join()
	var heap int64
	var goroutines int
	for n := range turnsPerRound + *enduranceTicks {
		if n%turnsPerGame == 0 {
			l.send(gameEnded)
			l.startGame()
		}
		if n == turnsPerRound { // warm by now
			heap, goroutines = liveHeap(), runtime.NumGoroutine()
		}
		round := strconv.Itoa(1 + n%turnsPerGame/turnsPerRound)
		l.send(strings.Replace(tick(1+n%turnsPerRound, scanAhead), `"roundNumber":1`, `"roundNumber":`+round, 1))
		l.expect(protocol.KindIntent)
	}
	heapAfter, goroutinesAfter := liveHeap(), runtime.NumGoroutine()
	r.stop()
	t.Logf("%d ticks: heap %d to %d KiB, goroutines %d to %d", *enduranceTicks, heap>>10, heapAfter>>10, goroutines, goroutinesAfter)
	if heapAfter > heap+slack || goroutinesAfter > goroutines {
		t.Error("want both flat")
	}
}
