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
			verdict, err := verify(path)
			if err != nil {
				verdict = err.Error()
				failed++
			}
			if _, err := fmt.Fprintf(out, "%s: %s\n", path, verdict); err != nil || ctx.Err() != nil {
				return err
			}
		}
		if failed > 0 {
			return fmt.Errorf("%d of %d transcripts failed", failed, len(paths))
		}
		return nil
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
