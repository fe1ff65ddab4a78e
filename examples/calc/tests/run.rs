use std::process::Command;

#[test]
fn evaluates_and_recovers() {
    let lines = ["x = 2", "-x ^ 3 ^ 2", "1 + * 2", "y + 1", "1 / (x - 2)", "3 $ 4", "(x + 1) * 4"];
    let output = Command::new(env!("CARGO_BIN_EXE_calc-example")).args(lines).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "2\n-512\ninf\n12\n");
    let errors = [
        "3:5: syntax error, unexpected '*', expecting number or name or '-' or '('",
        "4:1: `y` has no value",
        "5:5: division by zero",
        "6:3: syntax error, unexpected invalid token",
    ];
    assert_eq!(String::from_utf8_lossy(&output.stderr).lines().collect::<Vec<_>>(), errors);
    assert_eq!(output.status.code(), Some(1));
}
