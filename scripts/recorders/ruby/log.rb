# frozen_string_literal: true

module StrbenchRecorder
  # Writes whole lines to the recording, for one thread at a time.
  module Log
    FLUSH_BYTES = 64 * 1024
    LONGEST_LINE = 256 * 1024 * 1024
    # Taken before process.rb watches it.
    WRITE = IO.instance_method(:write)

    class << self
      attr_reader :active, :muted

      def open(descriptor, limit)
        @pipe = IO.for_fd(descriptor, "wb")
        @pipe.sync = @pipe.close_on_exec = true
        @buffer = +"strbench-recording 1\nabout language ruby\nabout runtime MRI #{RUBY_VERSION}\n"
        @room = limit || Float::INFINITY
        @flush_bytes = FLUSH_BYTES
        @next_number = 0
        @lock = Mutex.new
        @active = true
        flush
      end

      # Runs the block, unless recording has stopped or this interrupts the recorder itself, as a
      # signal handler or a finalizer can. Those may not wait for a Mutex, hence `try_lock`.
      def exclusively
        return if !@active || @lock.owned?

        begin
          Thread.pass until @lock.try_lock
          yield
        ensure
          @lock.unlock if @lock.owned?
        end
      end

      # While the block runs, no thread is recorded.
      def muting
        was_muted = @muted
        @muted = true
        yield
      ensure
        @muted = was_muted
      end

      # Writes an operation that makes `count` values, and returns the number of the first.
      def make(operation, fields, count = 1)
        number = @next_number
        write("#{operation} #{number} #{fields}\n", count)
        number
      end

      def write(line, new_values = 0)
        return unless @active
        return stop("end limit\n") if line.bytesize > LONGEST_LINE

        # Ruby takes no interrupt between these three, so a timeout cannot upset the numbering.
        @buffer << line
        @next_number += new_values
        @room -= 1
        if @room <= 0 then stop("end limit\n")
        elsif @buffer.bytesize >= @flush_bytes then flush
        end
      end

      def flush
        return unless @active

        Thread.handle_interrupt(Object => :never) do
          lines = @buffer
          @buffer = +""
          WRITE.bind_call(@pipe, lines)
        end
      rescue IOError, SystemCallError
        @active = false # The reader has gone, which is no reason to end the program.
      end

      # For the end of the process, after which there is no other chance to flush.
      def unbuffer
        @flush_bytes = 0
        flush
      end

      def stop(last_line = "")
        @buffer << last_line
        flush
        @active = false
      end

      # In a child process, whose copy of the pipe would keep the reader waiting.
      def abandon
        @active = false
        @pipe.close
      end
    end
  end
end
