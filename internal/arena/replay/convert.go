package replay

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"devcontrolbot/internal/arena/engine"
	"devcontrolbot/internal/protocol"
)

// maxLineBytes is many times a turn of 100 bots that all scan each other.
const maxLineBytes = 64 << 20

// Convert feeds a .battle.gz, ours or the official recorder's, to a file. The caller then commits
// the file, which is what reports a failure to write, or discards it.
func Convert(ctx context.Context, recordingPath string, to *File) error {
	packed, err := os.Open(recordingPath)
	if err != nil {
		return err
	}
	defer func() { _ = packed.Close() }()
	text, err := gzip.NewReader(packed)
	if err != nil {
		return fmt.Errorf("%s: not a gzipped recording (%w)", recordingPath, err)
	}
	if err := feed(ctx, text, to); err != nil {
		return fmt.Errorf("%s: %w", recordingPath, err)
	}
	return nil
}

func feed(ctx context.Context, text io.Reader, to *File) error {
	game, number := playback{to: to}, 0
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, maxLineBytes)
	// Scan also yields the stump of a line that an error cut short.
	for lines.Scan() && lines.Err() == nil {
		if err := ctx.Err(); err != nil {
			return err
		}
		number++
		if err := game.play(lines.Bytes()); err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("line %d: longer than the limit of %d MiB", number+1, maxLineBytes>>20)
	case err != nil:
		return fmt.Errorf("truncated or damaged after %d lines (%w)", number, err)
	case !game.ended:
		return fmt.Errorf("truncated after %d lines: the game does not end", number)
	}
	return nil
}

// playback passes on the lines of a recording, as long as they make up one game.
type playback struct {
	to             *File
	message        protocol.Observed
	started, ended bool
}

func (p *playback) play(line []byte) error {
	if len(bytes.TrimSpace(line)) == 0 {
		return nil
	}
	message := &p.message
	if err := message.Decode(line); err != nil {
		return fmt.Errorf("not JSON (%w)", err)
	}
	switch starts := message.Type == protocol.KindObserverGameStarted; {
	case !p.started && !starts:
		return fmt.Errorf("not a recording, which begins with a %s", protocol.KindObserverGameStarted)
	case p.started && starts:
		return errSecondGame
	case p.ended:
		return errors.New("a message after the end of the game")
	}
	switch message.Type {
	case protocol.KindObserverGameStarted:
		if err := engine.Check(&message.Setup, len(message.Participants)); err != nil {
			return err
		}
		p.started = true
		p.to.GameStarted(message.GameStarted())
	case protocol.KindObserverTick:
		p.to.Tick(&message.ObserverTick)
	case protocol.KindObserverRoundEnded:
		p.to.RoundEnded(message.Standings())
	case protocol.KindObserverGameEnded:
		p.ended = true
		p.to.GameEnded(message.Standings())
	case protocol.KindGameAborted:
		p.ended = true
	}
	return nil
}
