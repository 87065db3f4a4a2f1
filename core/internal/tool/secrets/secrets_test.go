package secrets

import (
	"regexp"
	"strings"
	"testing"

	"tableplay/core/api"
)

// In each case «marks» a secret.
var marked = regexp.MustCompile(`(?s)«(.*?)»`)

func unmarked(text string) (original, blanked string) {
	return marked.ReplaceAllString(text, "$1"), marked.ReplaceAllString(text, "***")
}

var javaCases = []string{
	`String PASS="«Hunter2Secret»";`,
	`String p=params.get("password","«Hunter2Secret»");`,
	`props.put(SslConfigs.SSL_TRUSTSTORE_PASSWORD_CONFIG,"«Hunter2Secret»");`,
	`Object o=new UsernamePasswordCredentials("elastic","«Hunter2Secret»");`,
	`String r="redis://:«Hunter2Secret»@h:6379";`,
	`String u="jdbc:oracle:thin:scott/«Hunter2Secret»@h:1521:orcl";`,
	`String c="Endpoint=sb://x/;SharedAccessKeyName=a;SharedAccessKey=«Hunter2Secret=»";`,
	`String j="PlainLoginModule required username=''u'' password=''«Hunter2Secret»'';";`,
	`static final String DB_PASS = "«it's \"x\" @ home»";`,
	`p.put(AWSConfigConstants.AWS_SECRET_ACCESS_KEY, "«wJalr/K7MDENG»");`,
	`p.put("sasl.jaas.config", "PlainLoginModule required username=u password=«horse»;");`,
	`p.put("sasl.jaas.config", "PlainLoginModule required username=\"u\" password=\"«ho'r;se»\";");`,
	`String u = "mysql://app:«p@ss'w/rd»@db:3306/x";`,
	`String u = "jdbc:mysql://db:3306/x?user=app&password=«p@ss'w&rd»&ssl=true";`,
	`c = DriverManager.getConnection(url, "app", "«horse»");`,
	`b.withUsername("app").withPassword("«horse»").build();`,
	`t.executeSql("CREATE TABLE t (password STRING, PRIMARY KEY (password) NOT ENFORCED) WITH (" + "'password' = '«ho''rse»', 'key.format' = 'json')");`,
	`String s = "'password' = '«it's»', 'user' = 'u'";`,
	`String s = "{\"apiKey\": \"«horse»\", \"user\": \"u\"}";`,
	`r.setHeader("Authorization", "«Basic dXNlcjpwYXNz»");`,
	`String[] args = {"--user", "u", "--password", "«horse»"};`,
}

var otherCases = []string{
	"t.executeSql(\"\"\"\n  CREATE TABLE t (a INT) WITH (\n    'password' =\n      '«a b»',\n    'properties.sasl.jaas.config' = 'M required password=\"«x»\";')\n  \"\"\");",
	`String p = "«horse»"; String ddl = "CREATE TABLE t (a INT) WITH ('password' = '" + p + "', 'user' = '" + user + "')";`,
	`String ddl = "WITH ('pass" + "word' = " + "'«horse»')";`,
	`String ddl = String.format("WITH ('username' = '%s', " + "'password' = '%s')", "app", "«horse»");`,
	`sb.append("'password' = '").append("«horse»").append("'");`,
	`String KEY = "db.password"; p.put(KEY, "«horse»"); String s = "'" + KEY + "' = '«staple»'";`,
	`String password = System.getenv().getOrDefault("DB_PASSWORD", "«horse»");`,
	`char[] pwd = prod ? "«horse»".toCharArray() : "«staple»".toCharArray();`,
	`String getPassword() { return "«horse»"; }`,
	`class User { User(String name, String password) {} } Object u = new User("ann", "«horse»");`,
	`Object m = Map.of("user", "password", "password", "«horse»");`,
	`t.filter($("password").isEqual("«horse»"));`,
	`String password = "«Tr0ub4dor»"; connect("«Tr0ub4dor»"); // was «Tr0ub4dor»`,
	"// props.put(\"password\", \"«horse»\");\n/* password: «hunter22» */ // 密码：«horse»\nint a;",
	`String k = "«AKIAIOSFODNN7EXAMPLE»", pem = "-----BEGIN PRIVATE KEY-----«\nMIIE\n»-----END PRIVATE KEY-----";`,
	`val password: String = "«horse»"` + "\n" + `val m = Map("user" -> "u", "ssl.key.password" -> "«horse»")`,
	"val p = \"«horse»\"\nval ddl = s\"\"\"\n |CREATE TABLE t (a INT) WITH (\n |'password' = '$p', 'secret-key' = '«staple»')\"\"\".stripMargin",
	"case class Db(url: String, pwd: String = \"«a»\")\nval d = Db(\"u\", \"«b»\")\nconnect(password = \"«c»\")\nprops(\"password\") = \"«d»\"",
	"-- password=«horse»\nSET 's3.secret-key' = '«horse»';\nCREATE TABLE u (name STRING, m MAP<INT, INT>, password STRING) WITH (\n" +
		"'url' = 'jdbc:sqlserver://h;user=u;password=«it''s»;encrypt=true', 'password' = '', 'fields.password.length' = '8');\n" +
		"INSERT INTO u VALUES ('ann', MAP[1, 2], '«horse»'), ('bob', NULL, '«staple»');\nINSERT INTO u (password, name) VALUES ('«x»', 'cy');\n" +
		"SELECT '«horse»' AS password, MAP['password', '«y»'] FROM u /*+ OPTIONS('password'='«z»') */ WHERE password = '«horse»';",
	"CREATE TABLE t (a INT) WITH ('password' = '«it's»', 'user' = 'u', 'api-key' = '«horse»')",

	// None of these holds a secret.
	`t.select($("token"), $("password").as("secret")).as("password", "name");`,
	`Schema.newBuilder().column("password", "STRING").primaryKey("password").build();`,
	`String PASSWORD = "password"; t.select($(PASSWORD)); String token = "hello"; int pass = 1;`,
	`String password = System.getenv("DB_PASSWORD"), secret = "", pwd = "${PWD}", apiKey = line.split(",")[0];`,
	`env.fromElements("password", "token", "hello"); Row.of("password", "x"); p.put("key.serializer", "a.B");`,
	`log("Wrong password: try again"); log("password=" + password + ", user=" + user); String u = "http://h:80/a?mail=a@b.org";`,
	`t.sqlQuery("SELECT 'password=' || password || 'x', token FROM a JOIN b ON a.password=b.password WHERE k IN ('password', 'x')");`,
	`String s = "'aws.credentials.provider' = 'BASIC', 'key.fields' = 'id', 'sink.partition-key' = 'k', Basic understanding";`,
}

func TestPrograms(t *testing.T) {
	for _, text := range append(otherCases, javaCases...) {
		original, want := unmarked(text)
		got := Blank(api.State{Program: original}, nil)
		if got.Blanked.Program != want || len(got.Found) != strings.Count(text, "«") {
			t.Errorf("got  %s\nwant %s\nfound %q", got.Blanked.Program, want, got.Found)
		}
		if again := Blank(got.Blanked, nil); len(again.Found) > 0 {
			t.Errorf("%s: blanking again finds %q", want, again.Found)
		}
	}
}

func TestCodeThatDoesNotParseLeaksNothing(t *testing.T) {
	for _, text := range javaCases {
		original, _ := unmarked(text)
		secret := marked.FindStringSubmatch(text)[1]
		for _, broken := range []string{
			strings.TrimSuffix(original, ";") + " int next = 1;", "if (a { " + original, "class A { void f( { " + original, "# " + original, "Set <String> a\n" + original,

			"// " + original, "/* " + original, original[:strings.LastIndexByte(original, '"')], "String s = \"open;\n" + original,
		} {
			got := Blank(api.State{Program: broken}, nil).Blanked.Program
			if strings.Contains(got, secret[:3]) || strings.Contains(got, secret[len(secret)-3:]) {
				t.Errorf("%s\nbecame %s", broken, got)
			}
		}
	}
}

func TestValuesKeepTheirType(t *testing.T) {
	for original, want := range map[string]string{
		`long password = 123456L; char[] pwd = {'a', 'b'};`: `long password = 0L; char[] pwd = {'*', '*'};`,
		`String s = "'password' = 'ho" + "rse'";`:           `String s = "'password' = '***" + "'";`,
		`String s = "{\"password\": 123456}";`:              `String s = "{\"password\": 0}";`,
	} {
		if got := Blank(api.State{Program: original}, nil).Blanked.Program; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAddedFiles(t *testing.T) {
	state := api.State{Program: `b.password(Config.VALUE);`, Files: []api.File{
		{Name: "Config.java", Text: `class Config { static String VALUE = "horse", USER = "app"; }`},
		{Name: "job.properties", Text: "user=app\ndb.password = horse\n"},
	}}
	got := Blank(state, nil).Blanked.Files
	if got[0].Text != `class Config { static String VALUE = "***", USER = "app"; }` || got[1].Text != "user=app\ndb.password = ***\n" {
		t.Errorf("got %q", got)
	}
	if !strings.Contains(state.Files[0].Text, "horse") {
		t.Error("the original changed")
	}
}

func TestDataAndLiveInput(t *testing.T) {
	for _, c := range []struct{ fields, data, live string }{
		{"", "user;password;n\r\nann;\"«a;\"\"b»\";1\r\nbob;«it's»;2\r\n", "cy;«horse»;3"},
		{"name pwd", "ann,«horse»\nbob,«password»\n", "cy,«staple»"},
		{"name pwd", "pwd,name\n«horse»,ann\n", "«staple»,cy"},
		{"", `{"user": "ann", "password": "«a\"b»", "raw": "{\"secret\":\"«c»\"}", "token": "ETH", "pwd": null}`, `{"access_token":"«x»"}`},
		{"line", "GET /login?user=a&password=«horse» 200", "redis://u:«horse»@h"},
		{"word", "password\nhello\n", "world"},
		{"", "token,pass\nhello,yes\n", "world,no"},
	} {
		data, wantData := unmarked(c.data)
		live, wantLive := unmarked(c.live)
		state := api.State{Streams: []api.StreamInput{{Name: "s", Text: data}}, Events: []api.Event{{Stream: "s", Text: live}}}
		got := Blank(state, map[string][]string{"s": strings.Fields(c.fields)}).Blanked
		if got.Streams[0].Text != wantData || got.Events[0].Text != wantLive {
			t.Errorf("got %q and %q, want %q and %q", got.Streams[0].Text, got.Events[0].Text, wantData, wantLive)
		}
	}
}

// Each prefix of a program is what an editor holds at some moment.
func TestAnyPrefixCanBeBlanked(t *testing.T) {
	for _, text := range append(otherCases, javaCases...) {
		original, _ := unmarked(text)
		for end := range original {
			state := api.State{Program: original[:end], Streams: []api.StreamInput{{Text: original[:end]}}}
			got := Blank(state, map[string][]string{"": {"a", "password"}})
			if len(got.Found) == 0 && got.Blanked.Program != state.Program {
				t.Errorf("%s changed unannounced", state.Program)
			}
		}
	}
}
