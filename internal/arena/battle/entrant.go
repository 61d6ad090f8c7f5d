package battle

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"devcontrolbot/internal/arena/child"
	"devcontrolbot/internal/arena/wire"
	"devcontrolbot/internal/client"
	"devcontrolbot/internal/protocol"
)

// entrant is a contender in one battle over websockets. It connects to a port of its own, which is
// how two copies of one bot are told apart from each other and from strangers.
type entrant struct {
	listener *wire.Listener
	process  *child.Process // nil for a built-in bot
	stop     func()

	connected     atomic.Bool
	skippingSince atomic.Pointer[time.Time]

	mutex sync.Mutex
	state entrantState
}

type entrantState struct {
	sessionID string
	skipped   int
	fault     string // the first
	left      bool
	finished  bool
}

// enter starts a contender. If it cannot start, that is its fault and no error.
func (b *battle) enter(ctx context.Context, contender int, h *host) (*entrant, error) {
	e := &entrant{stop: func() {}}
	var err error
	if e.listener, err = wire.Listen(wire.Loopback, func(conn wire.Conn) {
		if e.connected.Swap(true) {
			conn.Close(nil) // a bot cannot rejoin a game
			return
		}
		h.serve(&tap{Conn: conn, entrant: e})
	}); err != nil {
		return nil, err
	}
	if newPlayer := b.Contenders[contender].NewPlayer; newPlayer != nil {
		options := client.Options{
			URL: e.listener.URL, Secret: h.botSecret, Identity: b.identity(contender), Guest: true, Log: slog.New(slog.DiscardHandler),
		}
		ctx, cancel := context.WithCancel(ctx)
		var running sync.WaitGroup
		running.Go(func() { _ = client.Run(ctx, options, newPlayer(b.playerSeed(contender))) }) // the tap sees what goes wrong
		e.stop = func() { cancel(); running.Wait() }
	} else if e.process, err = b.Contenders[contender].Command.Join(e.listener.URL, h.botSecret); err == nil {
		e.stop = e.process.Stop
	} else {
		e.blame("could not start: " + err.Error())
		e.leave()
	}
	return e, nil
}

func (e *entrant) close() {
	e.stop()
	e.listener.Close()
}

func (e *entrant) update(change func(*entrantState)) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	change(&e.state)
}

func (e *entrant) snapshot() (state entrantState) {
	e.update(func(current *entrantState) { state = *current })
	return state
}

func (e *entrant) blame(fault string) {
	e.update(func(state *entrantState) { state.fault = cmp.Or(state.fault, fault) })
}

func (e *entrant) leave() { e.update(func(state *entrantState) { state.left = true }) }

// hear takes in a message from the server, and reports whether it shows that the bot hangs.
func (e *entrant) hear(kind protocol.Kind, sessionID string) (hangs bool) {
	e.update(func(state *entrantState) {
		switch kind {
		case protocol.KindServerHandshake:
			state.sessionID = sessionID
		case protocol.KindGameEnded:
			state.finished = !state.left
		case protocol.KindSkippedTurn:
			state.skipped++
			now := time.Now()
			e.skippingSince.CompareAndSwap(nil, &now)
			since := e.skippingSince.Load()
			hangs = since != nil && now.Sub(*since) > hangTimeout
		}
	})
	return hangs
}

// gone reports whether there is no point in waiting for the bot to join.
func (e *entrant) gone() bool {
	return e.snapshot().left || e.process != nil && !e.connected.Load() && e.process.HasExited()
}

// verdict is what went wrong with the bot, if anything, once the battle is over.
func (e *entrant) verdict() string {
	const timeToDie = 200 * time.Millisecond // a socket closes just before its process ends
	switch state := e.snapshot(); {
	case state.fault != "" || state.finished || !e.gone():
		return state.fault
	case e.process != nil && e.process.EndsWithin(timeToDie):
		return "crashed or quit: " + e.process.Obituary()
	}
	return "disconnected"
}
