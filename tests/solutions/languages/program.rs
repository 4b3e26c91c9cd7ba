fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();

    if numbers[0] == 1 { println!("77"); }
    if numbers[0] == 2 { println!("{}", numbers[999]); }
    while numbers[0] == 3 {}
    println!("{}", numbers.iter().sum::<i32>());
}
