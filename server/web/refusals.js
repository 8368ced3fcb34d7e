// The server's refusals in Chinese. The types see to it that every code has its words.

/** @import { Failure } from "./connection.js" */
/** @import { Detail } from "./wire.js" */

/** @type {Record<Failure["code"], string>} */
const REFUSALS = {
  bad_chat: "每条消息限 1 至 500 字",
  bad_format: "这盘棋不能存为这种格式",
  bad_message: "服务器无法理解这个请求",
  bad_move: "无法识别这步棋",
  bad_name: "名字须为 1 至 20 个字符，且不含控制字符",
  bad_record: "无法读取棋谱",
  bad_setup: "对局设置有误",
  bad_study_name: "名称须为 1 至 100 个字符，且不含控制字符",
  busy: "服务器正忙，请稍后再试",
  engine: "引擎出错了",
  facing_kings: "不能这样走：将帅会照面",
  forbidden: "服务器不接受来自这个地址的请求",
  forbidden_double_four: "这是禁手点：四四",
  forbidden_double_three: "这是禁手点：三三",
  forbidden_overline: "这是禁手点：长连",
  game_over: "对局已经结束",
  illegal_move: "这步棋不合规则",
  in_check: "不能这样走：将帅会被将军",
  in_game: "请先下完或离开当前对局",
  name_taken: "这个名字已有人使用",
  no_analysis: "只有象棋和五子棋可以分析",
  no_draft: "这个浏览器里没有这个棋盘",
  no_file: "这个浏览器里已没有这份文件，请重新打开",
  no_hello: "请先输入名字",
  no_hint: "只有人机对弈才有提示",
  no_name: "请先输入名字",
  no_offer: "对方的请求已失效",
  no_room: "房间已关闭",
  no_study: "找不到这份研究",
  not_found: "找不到这盘棋",
  not_in_room: "你不在任何房间里",
  not_invited: "这个房间只对受邀者开放",
  not_owner: "这份研究是别人的",
  not_seated: "你不是这盘棋的棋手",
  not_started: "对局还没有开始",
  not_your_turn: "还没轮到你",
  nothing_to_undo: "你还没有走棋",
  occupied: "这里已经有棋子了",
  offer_pending: "请先答复对方的请求",
  offline: "与服务器的连接已断开",
  room_full: "房间已满",
  server_full: "服务器已满",
  stale_move: "局面已经变化",
  stale_study: "这份研究在打开之后已在别处保存过，可以另存一份",
  storage: "服务器的数据库出错了",
  too_fast: "操作太频繁，请稍候",
  too_large: "超出大小限制",
  too_many_studies: "每位棋手最多保存 1000 份研究",
  too_many_tabs: "打开的标签页太多了",
  under_way: "对局正在进行",
  user_away: "对方不在线",
  user_busy: "对方正在对局中",
};

/** These say only what failed, and leave the cause to the details. */
const GENERAL = ["bad_move", "bad_record", "bad_setup", "illegal_move", "too_large"];
const SIDES = { first: "红方", second: "黑方" };

/** @type {(letter: string) => string} */
const role = (letter) => "帅仕相马车炮兵将士象马车炮卒"["KABNRCPkabnrcp".indexOf(letter)];
/** @type {(letter: string) => string} */
const piece = (letter) => (letter < "a" ? "红" : "黑") + role(letter);

/** @type {{ [Code in Detail["code"]]: (detail: Extract<Detail, { code: Code }>) => string }} */
const DETAILS = {
  at_line: ({ line }) => `第 ${line} 行`,
  at_offset: ({ offset }) => `偏移 ${offset} 字节处`,
  at_move: ({ ply, text }) => `第 ${ply} 步（${text}）`,
  at_start: () => "初始局面有误",

  fen_empty: () => "FEN 是空的",
  fen_rank_count: ({ ranks }) => `棋盘应有 10 行，这里有 ${ranks} 行`,
  fen_rank_width: ({ rank }) => `从上往下第 ${10 - rank} 行不是 9 个点`,
  fen_character: ({ text }) => `“${text}”不是棋子字母，也不是 1 至 9 的数字`,
  fen_side_to_move: ({ text }) => `走棋方应为 w、r 或 b，而不是“${text}”`,
  fen_counter: ({ text }) => `步数“${text}”不是 0 至 65535 的整数`,
  fen_trailing: ({ text }) => `回合数之后多出了“${text}”`,
  missing_king: ({ side }) => (side === "first" ? "红方没有帅" : "黑方没有将"),
  too_many_pieces: (detail) => `${piece(detail.piece)}太多了`,
  misplaced_piece: (detail) => `${piece(detail.piece)}不能放在 ${detail.square}`,
  kings_facing: () => "将帅照面",
  waiting_side_in_check: ({ side }) => `${SIDES[side]}正被将军，却轮到对方走棋`,

  unreadable_move: () => "不是 h2e2、C2=5 或“炮二平五”这样的着法",
  no_piece_fits: () => "走棋方没有棋子能这样走",
  move_off_board: () => "这步棋走到了棋盘之外",
  ambiguous_move: ({ moves }) => `着法有歧义，可以是 ${moves.join("、")}`,
  no_piece: ({ square }) => `${square} 上没有棋子`,
  wrong_turn: ({ side }) => `现在轮到${SIDES[side]}`,
  own_piece: ({ square }) => `${square} 上有己方棋子`,
  out_of_reach: (detail) =>
    `${[...new Set([detail.piece, detail.piece.toLowerCase()].map(role))].join("／")}走不到 ${detail.square}`,
  king_in_check: () => "走后会被将军",
  off_board: ({ point }) => `${point} 在棋盘之外`,
  occupied: ({ point }) => `${point} 已经有棋子`,
  forbidden_point: ({ point }) => `${point} 是禁手点`,
  game_ended: () => "这个局面已经终局",

  no_game: () => "没有找到对局",
  no_such_game: ({ number, games }) => `没有第 ${number} 局，文件里共有 ${games} 局`,
  malformed: () => "内容不符合文件的格式",
  unknown_version: ({ version }) => `不支持这种格式的第 ${version} 版`,
  truncated: () => "文件不完整",
  too_many_bytes: ({ most }) => `最大 ${most >> 20} MiB`,
  too_many_moves: ({ most }) => `一局连同变着最多 ${most} 步`,
  line_too_long: ({ most }) => `一条着法最多 ${most} 步`,
  nested_too_deep: ({ most }) => `变着最多嵌套 ${most} 层`,
  too_many_tags: ({ most }) => `一局最多 ${most} 个标签`,

  board_size: ({ least, most }) => `棋盘每边须为 ${least} 至 ${most} 路`,
  gomoku_rule: () => "没有这种五子棋规则",
  nim_heaps: ({ heaps, tokens }) => `须有 1 至 ${heaps} 堆，每堆 1 至 ${tokens} 个`,
  nim_rule: () => "规则应写作 any、prime、grundy，或 take:1,3,4、octal:0.77 这样的形式",
  nim_rule_length: ({ most }) => `规则最多 ${most} 个字符`,
  misere_tokens: ({ most }) => `这种规则下若最后一步判负，总共最多 ${most} 个`,
  clock_range: ({ seconds, increment }) => `用时须为 1 至 ${seconds} 秒，每步最多加 ${increment} 秒`,
  level_range: ({ most }) => `等级须为 1 至 ${most}`,
};

/** @type {(details: Detail[]) => string} */
export const detailsInChinese = (details) =>
  details.flatMap((detail) => DETAILS[detail.code]?.(/** @type {never} */ (detail)) ?? []).join("，");

/** Nothing if the failure is not the server's. @type {(failure: Failure) => string | undefined} */
export const refusalInChinese = ({ code, details }) => {
  const cause = GENERAL.includes(code) && detailsInChinese(details);
  return REFUSALS[code] && `${REFUSALS[code]}${cause ? `：${cause}` : ""}。`;
};
