package main

import (
	"context"
	"flag"
	"fmt"
	"io"

	"devcontrolbot/internal/arena/transcript"
)

func verifyCommand(*flag.FlagSet) action {
	return func(ctx context.Context, paths []string, out io.Writer) error {
		if len(paths) == 0 {
			return misuse("verify needs a transcript, as in: arena verify testdata/duel.jsonl.gz")
		}
		failed := 0
		for _, path := range paths {
			verdict, err := verifyUntil(ctx, path)
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			if err != nil {
				verdict = err.Error()
				failed++
			}
			if _, err := fmt.Fprintf(out, "%s: %s\n", path, verdict); err != nil {
				return err
			}
		}
		if failed > 0 {
			return fmt.Errorf("%d of %d transcripts failed", failed, len(paths))
		}
		return nil
	}
}

// verifyUntil leaves the work behind when interrupted, since reading a file cannot be called off.
func verifyUntil(ctx context.Context, path string) (string, error) {
	var verdict string
	done := make(chan error, 1)
	go func() {
		var err error
		verdict, err = verify(path)
		done <- err
	}()
	select {
	case err := <-done:
		return verdict, err
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}

func verify(path string) (string, error) {
	lines, err := transcript.ReadFile(path)
	if err != nil {
		return "", err
	}
	summary, err := transcript.Verify(lines)
	return fmt.Sprintf("agrees (games: %d, rounds: %d, turns: %d)", summary.Games, summary.Rounds, summary.Turns), err
}
