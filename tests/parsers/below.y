// What stands between `$-1` and its rule differs, and so does its depth on its stack.
// prints: 7 0..1 3..4
// prints: 7 0..1 3..4
// prints: [1, 2, 3] 5
%nterm <u8> seven eight
%nterm <Vec<u8>> list
%%
s: seven eight x | seven '-' x
 | list <u8>{ 5 }[five] { $list.push(2); } list { $1.push($4[0] + 2); println!("{:?} {}", $1, $five); };
seven: '7' { 7 };
eight: '8' { 8 };
x: 'x' { println!("{} {:?} {:?}", $<u8>-1, @-1, @1); };
list: 'l' { vec![1] };
%%
fn main() {
    for text in ["78 x", "7- x", "ll"] {
        parse(chars(text)).into_result().unwrap();
    }
}
