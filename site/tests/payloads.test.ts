import { expect, test } from "./playground.ts";

const script = `CREATE TABLE users (userId STRING, age INT) WITH ('connector' = 'filesystem', 'path' = 'users', 'format' = 'json');
SELECT userId, age FROM users;`;

test("a payload is decoded as Flink would, and one press reads it as values", async ({ play }) => {
  const box = play.page.getByRole("article", { name: "Stream users" });
  await play.open();
  await play.paste(script);
  await expect(box).toContainText("read as CSV");
  await play.data("users").fill(`{"user_id": "ann", "age": 30}\n{"user_id": "bob", "age": 41}`);
  await expect(box).toContainText("decoded as Flink's json does");
  await expect(play.problems).toContainText("The key is user_id");

  await play.button("Read as a plain table of values").click();
  await expect(box).toContainText("read as a table of values");
  await expect(play.problems.getByText("The key is")).toHaveCount(0);

  await play.data("users").fill(`{"userId": "cy", "age": "old"}`);
  await expect(box).toContainText("decoded as Flink's json does");
  await expect(play.problems).toContainText("Fail to deserialize at field: age.");
});
