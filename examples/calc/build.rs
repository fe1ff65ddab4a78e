fn main() {
    rbison::Builder::new("../../grammars/calc.y").warnings("all,error").build().unwrap();
}
