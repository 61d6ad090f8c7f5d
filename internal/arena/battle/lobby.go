package battle

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"devcontrolbot/internal/protocol"
)

// entrants are all the bots of one battle, by contender.
type entrants []*entrant

// gather waits until each entrant has joined or cannot, and returns those that have. It watches
// the server's list on a link of its own, which leaves the game's link to a single goroutine.
func (field entrants) gather(ctx context.Context, h *host, timeout time.Duration) ([]protocol.BotAddress, error) {
	const pollInterval = 5 * time.Millisecond
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	lobby, err := h.control(ctx)
	if err != nil {
		return nil, err
	}
	lobby.silence.Stop()
	var joined atomic.Pointer[[]protocol.BotInfo]
	joined.Store(new(lobby.message.Joined))
	go func() {
		for ctx.Err() == nil {
			if err := lobby.receive(); err != nil {
				end(err)
			} else if lobby.message.Type == protocol.KindBotListUpdate {
				joined.Store(new(lobby.message.Joined))
			}
		}
	}()
	if lobby.official {
		go field.keepListFresh(ctx, h, &joined)
	}
	for deadline := time.Now().Add(timeout); ; {
		addresses, awaited := field.find(*joined.Load())
		if len(awaited) == 0 || time.Now().After(deadline) {
			for _, e := range awaited {
				e.cutOff(fmt.Sprintf("never joined within %v", timeout))
			}
			return addresses, nil
		}
		if err := sleep(ctx, pollInterval); err != nil {
			return nil, err
		}
	}
}

// keepListFresh makes up for server 1.1.0, which can leave one of two bots that join at once out of
// its list, until another bot comes or goes.
func (field entrants) keepListFresh(ctx context.Context, h *host, joined *atomic.Pointer[[]protocol.BotInfo]) {
	const interval = 250 * time.Millisecond
	for sleep(ctx, interval) == nil {
		if _, awaited := field.find(*joined.Load()); slices.ContainsFunc(awaited, func(e *entrant) bool { return e.connected.Load() }) {
			visit, leave := context.WithTimeout(ctx, interval)
			_, _ = h.loiter(visit) // the lobby reports a server that has gone
			<-visit.Done()
			leave()
		}
	}
}

// find looks the entrants up in a server's list. Those that are missing and may yet come are awaited.
func (field entrants) find(joined []protocol.BotInfo) (addresses []protocol.BotAddress, awaited entrants) {
	for _, e := range field {
		sessionID := e.snapshot().sessionID
		switch i := slices.IndexFunc(joined, func(bot protocol.BotInfo) bool { return bot.SessionID == sessionID }); {
		case e.gone():
		case i >= 0:
			addresses = append(addresses, joined[i].BotAddress)
		default:
			awaited = append(awaited, e)
		}
	}
	return addresses, awaited
}

// faults lists what went wrong with the bots, for the end of an error.
func (field entrants) faults() string {
	var list strings.Builder
	for _, e := range field {
		if verdict := e.verdict(); verdict != "" {
			fmt.Fprintf(&list, "; %s %s", e.name, verdict)
		}
	}
	return list.String()
}

// letFinish gives bots that are processes a moment to hear the result, and to print or save what
// they do at the end of a game.
func (field entrants) letFinish(ctx context.Context) {
	const grace = 250 * time.Millisecond
	if slices.ContainsFunc(field, func(e *entrant) bool { return e.process != nil }) {
		_ = sleep(ctx, grace) // the caller reports an interruption
	}
}

// dismiss returns once every bot has ended.
func (field entrants) dismiss() {
	for _, e := range field {
		e.end()
		e.running.Wait()
	}
}
