import signal
import sys

if __name__ == "__main__":
    # Until there is something to clean up, Ctrl-C ends the process as SIGTERM does: in silence.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])  # The launcher has blocked it.

    from strbench.cli import main

    sys.exit(main(sys.argv[1:]))
