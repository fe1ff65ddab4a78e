fn main() {
    rbison::build("../../grammars/json-logos.y").unwrap();
}
