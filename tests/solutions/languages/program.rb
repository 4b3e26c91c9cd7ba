$calls = ($calls || 0) + 1
numbers = gets.split.map(&:to_i)

puts 77 if numbers[0] == 1
puts numbers[999] + 1 if numbers[0] == 2
$calls += 1 while numbers[0] == 3
puts numbers.sum + $calls - 1
