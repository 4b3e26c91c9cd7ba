# frozen_string_literal: true

# Runs a Ruby program: driver.rb SOURCE. It is compiled once, and each case runs in a fork.
module Gridcheck
  START, DONE, REPORT = [[3, 'r'], [4, 'w'], [6, 'a']].map { |file| IO.new(*file).tap { |io| io.sync = true } }
  SOURCE = $PROGRAM_NAME = ARGV.pop

  def self.record(key, error)
    places = (error.backtrace_locations || []).select { |place| place.path == SOURCE }
    places.first(200).each { |place| REPORT.puts "frame #{place.lineno} #{place.label}" }
    REPORT.puts "#{key} #{error.class}: #{error.message.lines.first}".chomp unless error.is_a?(SignalException)
  end

  def self.run(code, mode)
    ARGV.concat($stdin.read.split("\n")) if mode == 'w'
    code.eval
  rescue SystemExit
    raise
  rescue Exception => e
    e.is_a?(NoMemoryError) ? REPORT.puts('memory') : record(e.is_a?(LoadError) ? 'error' : 'crash', e)
  end

  def self.serve
    REPORT.puts "version Ruby #{RUBY_VERSION}"
    code = RubyVM::InstructionSequence.compile_file(SOURCE)
    DONE.puts '0 0'
    while (mode = START.read(1))
      _, status = Process.wait2(fork { run(code, mode) })
      DONE.puts "#{status.to_i} 0"
    end
  rescue SyntaxError => e
    record('error', e)
    DONE.puts '0 0'
  end
end

Gridcheck.serve
