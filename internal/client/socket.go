package client

import (
	"errors"
	"net"
	"os"
	"time"
)

// backlogPatience is how long to look for more after a read that filled the buffer exactly.
const backlogPatience = time.Millisecond

// socket lies under the websocket, which reads from it only when it has run out of buffered
// frames. That is the moment at which the session has caught up, so answering there answers only
// the newest tick, with no second goroutine and no extra system call.
type socket struct {
	net.Conn
	caughtUp func()
	backlog  bool // the last read filled its buffer, so more is probably waiting
	blocking bool
}

func (s *socket) Read(buffer []byte) (n int, err error) {
	if s.backlog {
		n, err = s.readBacklog(buffer)
	}
	if !s.backlog || errors.Is(err, os.ErrDeadlineExceeded) {
		s.caughtUp()
		n, err = s.Conn.Read(buffer)
	}
	s.backlog = n == len(buffer)
	return n, err
}

func (s *socket) readBacklog(buffer []byte) (int, error) {
	if s.blocking {
		s.block(false)
		defer s.block(true)
	}
	_ = s.SetReadDeadline(time.Now().Add(backlogPatience)) // fails only if Read will
	defer func() { _ = s.SetReadDeadline(time.Time{}) }()
	return s.Conn.Read(buffer)
}

// block has reads wait in the kernel rather than in Go's poller, which saves three system calls
// and a quarter of the CPU time of a tick. Deadlines do not work meanwhile.
func (s *socket) block(on bool) {
	if tcp, ok := s.Conn.(*net.TCPConn); ok {
		if raw, err := tcp.SyscallConn(); err == nil {
			_ = raw.Control(func(fd uintptr) { s.blocking = setBlocking(fd, on) && on })
		}
	}
}

// Close may be called from any goroutine. Only a shutdown ends a wait in the kernel.
func (s *socket) Close() error {
	if tcp, ok := s.Conn.(*net.TCPConn); ok {
		_, _ = tcp.CloseRead(), tcp.CloseWrite()
	}
	return s.Conn.Close()
}
