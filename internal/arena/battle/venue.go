package battle

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"time"

	"devcontrolbot/internal/arena/child"
	"devcontrolbot/internal/arena/server"
	"devcontrolbot/internal/arena/wire"
)

// Venue is where battles are played. The zero value is the embedded engine, with websockets only
// if a bot is a command.
type Venue struct {
	Websockets bool   // put built-in bots behind the real client too
	Jar        string // start the official server from this file
	URL        string // use this running server
	// The secrets of the server at URL.
	BotSecret, ControllerSecret string
}

func (v Venue) String() string {
	switch {
	case v.Jar != "":
		return "the official server"
	case v.URL != "":
		return "a running server"
	}
	return "the embedded engine"
}

// host is a server that is up for one battle.
type host struct {
	url, botSecret, controllerSecret string

	serve func(bot wire.Conn) // until the connection ends
	close func()

	needsPrompting bool
}

func (b *battle) openHost(ctx context.Context) (*host, error) {
	switch {
	case b.Venue.Jar != "":
		return startOfficial(ctx, b.Venue.Jar)
	case b.Venue.URL != "":
		// The official server takes a second to clear a game, and loses one started meanwhile.
		if b.number > 0 {
			if err := sleep(ctx, 1500*time.Millisecond); err != nil {
				return nil, err
			}
		}
		return remote(ctx, b.Venue, func() {}), nil
	}
	h := &host{botSecret: rand.Text(), controllerSecret: rand.Text()}
	embedded := server.New(server.Options{
		BotSecrets: []string{h.botSecret}, ControllerSecrets: []string{h.controllerSecret},
		Seed: b.seed, Log: slog.New(slog.DiscardHandler),
	})
	listener, err := wire.Listen(wire.Loopback, embedded.Serve)
	if err != nil {
		return nil, err
	}
	h.url, h.serve, h.close = listener.URL, embedded.Serve, func() { listener.Close(); embedded.Close() }
	return h, nil
}

func remote(ctx context.Context, venue Venue, stop func()) *host {
	return &host{
		url: venue.URL, botSecret: venue.BotSecret, controllerSecret: venue.ControllerSecret,
		serve: func(bot wire.Conn) { relay(ctx, bot, venue.URL) }, close: stop, needsPrompting: true,
	}
}

func startOfficial(ctx context.Context, jar string) (*host, error) {
	venue, process, err := StartOfficial(ctx, jar)
	if err != nil {
		return nil, err
	}
	return remote(ctx, venue, process.Stop), nil
}

// StartOfficial starts the official server on a free port. It listens on every interface, so it
// gets random secrets. The caller stops the process.
func StartOfficial(ctx context.Context, jar string) (Venue, *child.Process, error) {
	const startTimeout = time.Minute
	probe, err := net.Listen("tcp", wire.Loopback)
	if err != nil {
		return Venue{}, nil, err
	}
	venue := Venue{URL: "ws://" + probe.Addr().String(), BotSecret: rand.Text(), ControllerSecret: rand.Text()}
	port := strconv.Itoa(probe.Addr().(*net.TCPAddr).Port)
	_ = probe.Close() // it only found the port
	process, err := child.Command{Args: []string{
		"java", "-jar", jar, "--port=" + port, "--tps=-1", "--bot-secrets=" + venue.BotSecret, "--controller-secrets=" + venue.ControllerSecret,
	}}.Start()
	if err != nil {
		return Venue{}, nil, fmt.Errorf("the official server needs Java: %w", err)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout, fmt.Errorf("the official server did not start within %v", startTimeout))
	defer cancel()
	for ctx.Err() == nil {
		if conn, err := wire.Dial(ctx, venue.URL); err == nil {
			conn.Close(nil)
			return venue, process, nil
		}
		if process.EndsWithin(50 * time.Millisecond) {
			return Venue{}, nil, fmt.Errorf("the official server did not start: %s", process.Obituary())
		}
	}
	process.Stop()
	return Venue{}, nil, context.Cause(ctx)
}

// relay connects a bot to another server, until either side hangs up.
func relay(ctx context.Context, bot wire.Conn, url string) {
	upstream, err := wire.Dial(ctx, url)
	if err != nil {
		bot.Close(err)
		return
	}
	go forward(bot, upstream)
	forward(upstream, bot)
}

func forward(from, to wire.Conn) {
	for {
		frame, err := from.Read()
		if err != nil {
			to.Close(wire.Refusal(err))
			from.Close(nil)
			return
		}
		_ = to.Write(frame) // the reader of that side learns why it failed
	}
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(duration):
		return nil
	}
}
