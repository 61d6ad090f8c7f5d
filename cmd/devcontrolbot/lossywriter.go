package main

import (
	"bytes"
	"io"
	"time"
)

const (
	queuedLines  = 256
	flushTimeout = 250 * time.Millisecond
)

// A lossyWriter never blocks: the launcher may leave stderr unread, and a full
// pipe must not cost a turn. When its queue is full it drops the oldest line, so
// that the last message, which says why the bot ended, is kept.
type lossyWriter struct {
	lines   chan []byte // nil asks for a flush
	flushed chan struct{}
}

func newLossyWriter(out io.Writer) *lossyWriter {
	w := &lossyWriter{lines: make(chan []byte, queuedLines), flushed: make(chan struct{})}
	go func() {
		defer close(w.flushed)
		for line := <-w.lines; line != nil; line = <-w.lines {
			_, _ = out.Write(line)
		}
	}()
	return w
}

func (w *lossyWriter) Write(line []byte) (int, error) {
	if len(line) > 0 {
		w.enqueue(bytes.Clone(line))
	}
	return len(line), nil
}

// flush waits briefly for the queued lines. Later ones are never written.
func (w *lossyWriter) flush() {
	w.enqueue(nil)
	select {
	case <-w.flushed:
	case <-time.After(flushTimeout):
	}
}

func (w *lossyWriter) enqueue(line []byte) {
	for {
		select {
		case w.lines <- line:
			return
		default:
		}
		select {
		case <-w.lines:
		default:
		}
	}
}
