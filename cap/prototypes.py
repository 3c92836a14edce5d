"""Typical nouns of each class, in Sudachi's normalised form. Other nouns are classed by these."""

PLACE, PERSON, ORGANISATION, EVENT = "PLACE", "PERSON", "ORGANISATION", "EVENT"
DATE, THING = "DATE", "THING"

PROTOTYPES = {
    PERSON: """
        人 者 人々 人間 人物 男 女 男性 女性 子供 少年 少女 若者 老人 大人 赤ちゃん 娘 息子 父 母 妻
        夫 兄 姉 弟 妹 祖父 祖母 叔父 家族 夫婦 親 友人 友達 恋人 仲間 同僚 上司 部下 客 顧客 乗客
        住民 市民 国民 難民 患者 医師 医者 看護婦 教師 先生 教授 学生 生徒 学者 博士 記者 作家 画家
        詩人 歌手 俳優 選手 監督 コーチ 審判 弁護士 判事 警官 刑事 兵士 将軍 武士 武将 僧 僧侶 神父
        王 女王 天皇 皇子 貴族 大統領 首相 大臣 議員 知事 市長 社長 会長 部長 役員 職員 社員 店員
        役人 農民 農夫 漁師 大工 職人 商人 技師 エンジニア パイロット シェフ ドライバー スタッフ
        メンバー リーダー ユーザー ファン ジャーナリスト 犯人 泥棒 被告 証人 専門家 主婦 兄弟 彼
        彼女 私 我々 貴方 観客 女優 主人 秘書 司祭 船員
    """,
    PLACE: """
        場所 地 土地 地域 地区 地方 地帯 地点 現場 会場 国 各国 各地 国内 海外 外国 世界 州 県 郡 市
        町 村 都市 首都 都 郊外 田舎 故郷 地元 近所 北部 南部 東部 西部 北 南 東 西 北東 南西 中心
        中央 国境 沿岸 海岸 沖 海 湾 湖 川 池 島 半島 山 丘 谷 森 砂漠 野原 畑 山頂 麓 公園 庭 庭園
        広場 道 道路 通り 街道 交差点 橋 駅 空港 港 基地 工場 倉庫 鉱山 農場 施設 建物 ビル 塔 城
        宮殿 家 自宅 住宅 屋敷 アパート 部屋 教室 台所 地下 屋上 玄関 ホール ホテル 旅館 店
        レストラン カフェ 市場 病院 学校 大学 キャンパス 図書館 博物館 劇場 スタジアム センター
        オフィス 本社 支店 寺 寺院 神社 教会 モスク 境内 本堂 墓 墓地 遺跡 古墳 キャンプ 市内 中心部
        山間部 内部 上流 外側 内側 入り口 屋外 空
    """,
    ORGANISATION: """
        組織 団体 機関 機構 会社 企業 社 法人 銀行 メーカー 業者 子会社 政府 政権 内閣 当局 省 庁 局
        部門 部署 課 議会 国会 上院 委員会 協会 学会 連盟 連合 同盟 組合 財団 政党 党 与党 野党 派
        軍 軍隊 陸軍 海軍 部隊 隊 艦隊 警察 検察 チーム クラブ 球団 グループ 集団 団 バンド 楽団
        劇団 国連 幕府 朝廷 藩 氏族 一族 宗派 教団 勢力 メディア 自治体 本部
    """,
    EVENT: """
        行事 イベント 出来事 会 会議 会合 会談 会見 総会 集会 大会 サミット フォーラム セミナー
        シンポジウム 講演 講義 授業 研修 面接 インタビュー 協議 交渉 討論 式 式典 儀式 結婚式 葬儀
        法要 祭り 祭典 祭礼 フェスティバル パーティー 宴会 コンサート 公演 ライブ ショー 展覧会
        博覧会 パレード 試合 競技 レース マラソン 決勝 予選 選手権 オリンピック トーナメント カップ
        コンテスト 選挙 投票 裁判 公判 試験 実験 訓練 演習 デモ ストライキ 暴動 反乱 乱 革命 戦争
        戦い 戦闘 合戦 戦 攻撃 襲撃 テロ 事件 事故 衝突 爆発 火災 火事 地震 津波 洪水 噴火 災害 旅行
    """,
    DATE: """
        今日 昨日 明日 今朝 今夜 昨夜 今週 先週 来週 今月 先月 来月 今年 昨年 去年 来年 翌日 翌年
        前年 同年 当日 週末 年末 朝 昼 夜 夕方 深夜 午前 午後 春 夏 秋 冬 最近 先日 当時 現在 過去
        昔 時代 世紀 時期 期間 初期 末期 年間 毎年 毎日 毎週
    """,
    THING: """
        物 品物 商品 製品 道具 機械 装置 機器 部品 エンジン カメラ 電話 コンピューター 車 自動車
        バス 列車 飛行機 船 トラック 衛星 武器 銃 爆弾 刀 服 帽子 靴 眼鏡 鞄 箱 袋 瓶 皿 机 椅子 棚
        窓 壁 屋根 鍵 時計 本 新聞 雑誌 手紙 書類 資料 記事 写真 絵 像 地図 映画 番組 歌 音楽 作品
        小説 料理 パン 肉 野菜 果物 酒 水 茶 薬 石 鉄 木 紙 布 ガス 石油 花 犬 猫 鳥 魚 動物 植物 体
        頭 手足 目 髪 心臓 細胞 病気 癌 怪我 障害 ウイルス 金 資金 資産 費用 価格 税金 口座 契約
        法律 条約 制度 規則 権利 義務 責任 許可 要請 要求 依頼 命令 指示 提案 招待 主催 協力 支援
        合意 決定 判断 計画 政策 方法 手段 形式 目的 目標 理由 原因 結果 影響 効果 問題 課題 危険
        状態 状況 傾向 段階 立場 地位 関係 背景 条件 基準 範囲 分野 経済 政治 社会 文化 歴史 宗教
        技術 科学 教育 仕事 事業 活動 研究 調査 分析 開発 生産 販売 利用 管理 変化 増加 成功 失敗
        経験 知識 能力 力 才能 人気 価値 意味 考え 意見 感情 興味 夢 言葉 名前 英語 話 情報 報告
        声明 証拠 記録 データ ファイル フォルダー ページ 画面 メニュー ボタン リスト 表 システム
        ソフトウェア サーバー サイト ネットワーク オンライン 機能 設定 サービス 色 形 音 光 量 数
        速度 温度 規模 種類 人生 生活 表情 富 美 暴力 犯罪 罪 刑 人権 信仰 農業 産業 電力 防衛 外交
        移動 滞在 準備 終了 存在 担当 対立 競争 寄付 救助 避難 テスト ゴール チケット ドア 岩 骨 腕
        論文 スポーツ サッカー 調子
    """,
}

# English words for people. A rare noun has only a borrowed vector, but its gloss is its own.
PEOPLE = """
    accountant actor actress adult agent ancestor apprentice architect assistant astronaut athlete
    attendant author baby baker banker barber bartender beggar boss boy bride broker brother builder
    burglar butcher butler candidate captain carpenter cashier chef child citizen cleaner clerk
    colleague commander cook courier cousin customer dancer daughter dealer dentist designer
    detective diplomat director doctor editor emperor employee engineer expert farmer father
    firefighter florist foreigner friend gardener girl grandchild guard guest hairdresser hunter
    husband infant inspector instructor interpreter inventor janitor judge king lady lawyer leader
    lecturer maid manager mechanic member merchant midwife miner minister monk mother neighbour
    neighbor nephew niece novelist nun nurse officer orphan owner painter parent passenger patient
    person philosopher photographer pilot plumber poet porter president priest prince princess
    prisoner producer professor programmer pupil queen receptionist reporter researcher resident
    sailor scholar secretary servant shepherd singer sister soldier son student surgeon tailor
    teacher thief tourist trainee translator traveller tutor uncle victim visitor volunteer waiter
    waitress warrior widow wife woman worker wrestler writer
"""
# The last kanji of a compound, where it alone gives the class.
ENDINGS = {
    PERSON: "者人員士師官民僧婦女王臣将客親母父児医",
    PLACE: "場館室堂園所院宮城寺駅港島山川湖湾岸路町村市区県州郡国地域邸宅店校",
    ORGANISATION: "党軍隊団省庁局派藩",
    EVENT: "戦祭展乱",
    THING: "性化率費書器機法権力品物料金症病",
}
