use json_example::{Json, parse};

#[test]
fn the_tree_borrows_from_the_input() {
    let text = String::from(r#"{"list": [1.5e1, true, null], "é": {}}"#);
    let list = Json::Array(vec![Json::Number(15.0), Json::Bool(true), Json::Null]);
    assert_eq!(parse(&text).unwrap(), Json::Object(vec![("list", list), ("é", Json::Object(vec![]))]));
}

#[test]
fn errors_have_places() {
    let errors = parse(r#"{"a" ?}"#).unwrap_err();
    assert_eq!(errors[0].location, 5..6);
    assert_eq!(errors.to_string(), "syntax error, unexpected invalid token, expecting ':'");
}
