package battle

import (
	"context"
	"sync/atomic"
	"time"

	"devcontrolbot/internal/arena/wire"
	"devcontrolbot/internal/protocol"
)

const promptInterval = 2 * time.Millisecond

// prompter keeps server 1.1.0 moving. When every intent beats the arming of its timer, that server
// waits out the whole turn timeout, unless some later intent makes it look again. So the prompter
// joins as a bot that is never picked, and sends an empty intent whenever the game stands still.
type prompter struct {
	turns atomic.Int64 // seen by the controller
}

// run gives up quietly if it cannot join: the battle is only slower without it.
func (p *prompter) run(ctx context.Context, h *host) {
	bot, err := h.loiter(ctx)
	if err != nil {
		return
	}
	bot.silence.Stop()
	go func() {
		for bot.receive() == nil { // reading answers pings
			continue
		}
	}()
	prompt := wire.Encode(&protocol.Header{Type: protocol.KindIntent})
	for seen := int64(0); sleep(ctx, promptInterval) == nil; seen = p.turns.Load() {
		if seen > 0 && p.turns.Load() == seen {
			bot.send(prompt)
		}
	}
}
